/* Nets from strings, and their behaviour by the ground step alone. */
#pragma once

#include "support.h"

/* The name gives the format. */
Reading reading_of_net(const char *name, const char *text, ReadOptions options);
/* Fails the test on an error. */
Model *net_of(const char *name, const char *text, ReadOptions options);
/* Asserts what it converts to, without the declarations and empty lines. */
void assert_net_text(const Model *model, const char *expected);

/* Of Configuration, one for each rule that can fire. A rule's variables must all be the arguments
 * of its one left atom, or defined by them. */
GPtrArray *successors_of(const Model *model, const Configuration *before);
/* The set of Configuration that the first `initial`, without its stars, leads to. */
GHashTable *reachable_markings(const Model *model);
bool some_marking_violates(GHashTable *markings, const Property *property);

/* A folder that is removed with all that it holds. */
typedef char Folder;
Folder *folder_new();
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)
/* Returns the file's path. */
char *folder_add(const Folder *folder, const char *name, const char *text);
