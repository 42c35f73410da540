/* Names for the variables of lemmas, after those that the model's author chose. */
#pragma once

#include "model/model.h"

/* Replaces each `never` of the certificate by a copy whose arguments go by the names that the model
 * most often has in their places. Fields that have names of their own are left to those. */
void certificate_name_variables(Certificate *certificate, const Model *model);
