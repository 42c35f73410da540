/* The limits of the language, besides MAX_SOURCE_BYTES, MAX_ENUM_VALUES and MAX_COPIES.
 * docs/limits.md states them. */
#pragma once

/* Of parentheses and prefix operators; and of constants that wait for later ones. */
constexpr int MAX_NESTING = 256;
/* Of `=` and `!=` between formulas, each of which doubles their size. */
constexpr int MAX_NESTED_EQUIVALENCES = 4;
/* Of a number, written or computed. */
constexpr int MAX_DIGITS = 10000;
/* Of fields, of parameters, and of fresh variables. */
constexpr int MAX_ARITY = 1000;
/* The terms and operators that definitions add to one statement, and their depth. */
constexpr int MAX_EXPANSION = 100'000;
constexpr int MAX_EXPANSION_DEPTH = 1024;
/* With arguments, in one multiset; `p(x)^k` is k of them. */
constexpr int MAX_ATOMS = 2000;
/* Of one statement and one of its clauses, counting each argument that is not a lone variable. */
constexpr int MAX_VARIABLES = 4000;
