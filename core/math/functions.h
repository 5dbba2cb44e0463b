/*
 * JavaScript's Math, bit for bit as the V8 of Node.js 20 computes it on x86-64. C libraries differ
 * from it, and from each other, in the last bit. V8 takes the methods and the coefficients of Sun's
 * fdlibm, and so do these. The order of every operation matters.
 */
#ifndef CORE_MATH_FUNCTIONS_H
#define CORE_MATH_FUNCTIONS_H

#include <stddef.h>

double math_pow(double base, double exponent);
double math_cbrt(double x);
double math_hypot(const double *sides, size_t count);

double math_exp(double x);
double math_expm1(double x);
double math_sinh(double x);
double math_cosh(double x);
double math_tanh(double x);

double math_log(double x);
double math_log1p(double x);
double math_log2(double x);
double math_log10(double x);

double math_sin(double x);
double math_cos(double x);
double math_tan(double x);

double math_asin(double x);
double math_acos(double x);
double math_atan(double x);
double math_atan2(double y, double x);

#endif
