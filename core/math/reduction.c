/* Takes whole right angles off an angle, without losing the bits of what is left. */
#include "core/math/parts.h"

enum { DIGIT_BITS = 24, DIGIT_MASK = (1 << DIGIT_BITS) - 1, FIRST_TERMS = 4, DIGIT_LIMIT = 24 };

/* The digits of 2 / pi after the point, in base 2^24. */
static const int32_t two_over_pi[] = {
    0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163,
    0xABDEBB, 0xC561B7, 0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129,
    0xA73EE8, 0x8235F5, 0x2EBB44, 0x84E99C, 0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C,
    0x845F8B, 0xBDF928, 0x3B1FF8, 0x97FFDE, 0x05980F, 0xEF2F11, 0x8B5A0A, 0x6D1F6D, 0x367ECF,
    0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D, 0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7, 0x8A5292,
    0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B, 0x6BABF0, 0xCFBC20, 0x9AF436, 0x1DA9E3,
    0x91615E, 0xE61B08, 0x659985, 0x5F14A0, 0x68408D, 0xFFD880, 0x4D7327, 0x310606, 0x1556CA,
    0x73A8C9, 0x60E27B, 0xC08C6B,
};

/* Subtracts 33 bits of pi / 2 at a time, for as long as too many bits cancel. */
static int reduce_moderate(double angle, struct split *rest)
{
    static const struct split parts[] = {
        { 1.57079632673412561417e+00, 6.07710050650619224932e-11 },
        { 6.07710050630396597660e-11, 2.02226624879595063154e-21 },
        { 2.02226624871116645580e-21, 8.47842766036889956997e-32 },
    };
    int count = (int)(angle * 6.36619772367581382433e-01 + 0.5);
    bool may_cancel = count >= 32 || upper_word(angle) == upper_word(count * HALF_PI);
    size_t steps = !may_cancel ? 1 : count == 1 ? 2 : 3;
    double left = angle - count * parts[0].head;
    double small = count * parts[0].tail;

    for (size_t step = 1; step < steps; step++) {
        double before = left, taken = count * parts[step].head;

        if ((upper_word(angle) >> 20) - (upper_word(left - small) >> 20) <= (step == 1 ? 16 : 49))
            break;
        left = before - taken;
        small = count * parts[step].tail - ((before - left) - taken);
    }
    rest->head = left - small;
    rest->tail = (left - rest->head) - small;
    return count;
}

/* An angle in right angles, modulo 4. Digit i counts in units of 2^(scale - 24 i). */
struct turns {
    int64_t digits[DIGIT_LIMIT];
    int scale, last;
    int count;        /* The nearest whole number. */
    bool is_negative; /* The digits then say how far the angle falls short of it. */
};

enum { WHOLE_DIGIT = 2 }; /* Those before it take its carries. */

static void multiply(struct turns *turns, double angle, int terms)
{
    int exponent;
    double factor = ldexp(normalize(angle, &exponent), DIGIT_BITS - 1);
    int skipped = LARGER((exponent - DIGIT_BITS - 2) / DIGIT_BITS, 0);

    *turns = (struct turns){
        .scale = exponent - (DIGIT_BITS - 1) - DIGIT_BITS * (skipped + 1 - WHOLE_DIGIT),
        .last = WHOLE_DIGIT + terms,
    };
    for (int place = 0; place < 3; place++) {
        int64_t digit = (int64_t)factor;

        for (int i = LARGER(place - skipped, 0); i <= terms; i++)
            turns->digits[WHOLE_DIGIT + i] += digit * two_over_pi[skipped + i - place];
        factor = ldexp(factor - (double)digit, DIGIT_BITS);
    }
    for (int i = turns->last; i > 0; i--) {
        turns->digits[i - 1] += turns->digits[i] >> DIGIT_BITS;
        turns->digits[i] &= DIGIT_MASK;
    }
}

/* The bit that counts 2^power. */
static int bit_at(const struct turns *turns, int power)
{
    int digit = (turns->scale - power + DIGIT_BITS - 1) / DIGIT_BITS;

    return turns->digits[digit] >> (power - turns->scale + DIGIT_BITS * digit) & 1;
}

static void keep_fraction(struct turns *turns)
{
    int64_t borrowed = 0;

    turns->is_negative = bit_at(turns, -1);
    turns->count = 2 * bit_at(turns, 1) + bit_at(turns, 0) + turns->is_negative;
    for (int i = turns->last; i >= 0; i--) {
        int fraction_bits = LARGER(SMALLER(DIGIT_BITS * i - turns->scale, DIGIT_BITS), 0);
        int64_t digit = turns->is_negative ? -turns->digits[i] - borrowed : turns->digits[i];

        borrowed = digit < 0;
        turns->digits[i] = digit & ((INT64_C(1) << fraction_bits) - 1);
    }
}

static int first_digit(const struct turns *turns)
{
    int first = 0;

    while (first < turns->last && !turns->digits[first])
        first++;
    return first;
}

/* Multiplies the digits by those of pi / 2, and sums from the smallest. */
static struct split to_radians(const struct turns *turns)
{
    static const double half_pi[] = { 1.57079625129699707031e+00, 7.54978941586159635335e-08,
                                      5.39030252995776476554e-15, 3.28200341580791294123e-22,
                                      1.27065575308067607349e-29 };
    double products[DIGIT_LIMIT] = { 0 };
    int first = first_digit(turns);
    struct split angle = { 0 };

    for (int i = turns->last; i >= first; i--) {
        for (int k = 0; k < (int)COUNT_OF(half_pi) && i - k >= first; k++)
            products[i] += half_pi[k] *
                           ldexp((double)turns->digits[i - k], turns->scale - DIGIT_BITS * (i - k));
        angle.head += products[i];
    }
    angle.tail = products[first] - angle.head;
    for (int i = first + 1; i <= turns->last; i++)
        angle.tail += products[i];
    return turns->is_negative ? (struct split){ -angle.head, -angle.tail } : angle;
}

/* Payne and Hanek's method. It takes one more digit of 2 / pi for each that cancels. */
static int reduce_huge(double angle, struct split *rest)
{
    struct turns turns;

    for (int terms = FIRST_TERMS, taken = 0; taken < terms;) {
        multiply(&turns, angle, taken = terms);
        keep_fraction(&turns);
        terms = FIRST_TERMS + first_digit(&turns) - WHOLE_DIGIT;
    }
    *rest = to_radians(&turns);
    return turns.count;
}

int math_reduce_angle(double angle, struct split *rest)
{
    *rest = (struct split){ angle, 0 };
    if (upper_word(angle) <= upper_word(HALF_PI / 2))
        return 0;
    if (upper_word(angle) <= upper_word(0x1p20 * HALF_PI))
        return reduce_moderate(angle, rest);
    return reduce_huge(angle, rest);
}
