/* The limits of the garden problem, and its cell values. */
#ifndef SOLVERS_GARDEN_LIMITS_H
#define SOLVERS_GARDEN_LIMITS_H

enum { MAX_SIDE = 50, MAX_DROPS = 5, MAX_SITES = 10, MAX_LAND = MAX_SIDE * MAX_SIDE };
enum { LAKE, LAND, SITE };

#endif
