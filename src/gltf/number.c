// JSON numbers, exactly and in any locale.
#include "gltf/json.h"

#include <float.h>
#include <stdlib.h>

// No point halfway between two floats has more significant digits than this.
enum { MOST_DIGITS = 120, FARTHEST_EXPONENT = 1000000000 };

// The value digits × 10^exponent, with no zeros at either end of the digits.
typedef struct decimal {
    char digits[MOST_DIGITS + 32];
    uint32_t count;
    int64_t exponent;
    bool negative;
} decimal;

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static const char *read_digits(json_reader *json, const char *p, bool fraction, decimal *number) {
    if (!is_digit(*p)) {
        return limn_json_syntax(json, p, "a digit");
    }
    for (; is_digit(*p); p++) {
        number->exponent -= fraction;
        if (number->count == MOST_DIGITS) {
            // Digits this far down can only break a tie, and any that is not zero does so alike.
            number->exponent++;
            if (*p != '0') {
                number->digits[MOST_DIGITS - 1] = '1';
            }
        } else if (number->count || *p != '0') {
            number->digits[number->count++] = *p;
        }
    }
    return p;
}

static const char *read_exponent(json_reader *json, const char *p, decimal *number) {
    const bool negative = *p == '-';
    p += negative || *p == '+';
    if (!is_digit(*p)) {
        return limn_json_syntax(json, p, "a digit");
    }
    int64_t exponent = 0;
    for (; is_digit(*p); p++) {
        exponent = SDL_min(exponent * 10 + (*p - '0'), FARTHEST_EXPONENT);
    }
    number->exponent += negative ? -exponent : exponent;
    return p;
}

static const char *read_decimal(json_reader *json, const char *p, decimal *number) {
    number->count = 0;
    number->exponent = 0;
    number->negative = *p == '-';
    if (!number->negative && !is_digit(*p)) {
        return limn_json_expected(json, p, "a number");
    }
    p += number->negative;
    p = *p == '0' ? p + 1 : read_digits(json, p, false, number);
    if (p && *p == '.') {
        p = read_digits(json, p + 1, true, number);
    }
    if (p && (*p | 32) == 'e') {
        p = read_exponent(json, p + 1, number);
    }
    for (; number->count && number->digits[number->count - 1] == '0'; number->count--) {
        number->exponent++;
    }
    return p;
}

static uint64_t leading_value(const decimal *number, uint32_t count) {
    uint64_t value = 0;
    for (uint32_t i = 0; i < count; i++) {
        value = value * 10 + (uint64_t)(number->digits[i] - '0');
    }
    return value;
}

const char *limn_json_number(json_reader *json, const char *p) {
    decimal number;
    return read_decimal(json, p, &number);
}

const char *limn_json_any_integer(json_reader *json, const char *p, uint64_t most, uint64_t *value) {
    decimal number;
    const char *end = read_decimal(json, p, &number);
    *value = 0;
    if (!end || number.count == 0) {
        return end;
    }
    if (!number.negative && number.exponent >= 0 && number.count + number.exponent <= 19) {
        *value = leading_value(&number, number.count);
        for (int64_t i = 0; i < number.exponent; i++) {
            *value *= 10;
        }
        if (*value <= most) {
            return end;
        }
    }
    return limn_json_fail(json, end, "%.*s is not a whole number from 0 to %" SDL_PRIu64, (int)SDL_min(end - p, 40), p,
                          most);
}

static const double tenths[] = {1e-0,  1e-1,  1e-2,  1e-3,  1e-4,  1e-5,  1e-6,  1e-7,  1e-8,  1e-9,
                                1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16, 1e-17, 1e-18, 1e-19,
                                1e-20, 1e-21, 1e-22, 1e-23, 1e-24, 1e-25, 1e-26, 1e-27, 1e-28, 1e-29,
                                1e-30, 1e-31, 1e-32, 1e-33, 1e-34, 1e-35, 1e-36, 1e-37};

// Rounds mantissa × 10^-places to a float, by way of a double that is a few units in its last place from the truth.
// That gives the right float unless the double is about as close to halfway between two, when this declines.
LIMN_INLINE bool round_quickly(int64_t mantissa, size_t places, bool negative, float *value) {
    const double near = (double)mantissa * tenths[places];
    uint64_t bits;
    memcpy(&bits, &near, sizeof bits);
    const uint64_t halfway = (uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG - 1), doubt = 8;
    if (LIMN_UNLIKELY((bits + doubt - halfway) % (2 * halfway) <= 2 * doubt)) {
        return false;
    }
    bits |= (uint64_t)negative << 63;
    double with_sign;
    memcpy(&with_sign, &bits, sizeof bits);
    *value = (float)with_sign;
    return true;
}

static const char *read_long_float(json_reader *json, const char *p, float *value) {
    decimal number;
    p = read_decimal(json, p, &number);
    if (!p) {
        return NULL;
    }
    const uint32_t count = SDL_min(number.count, 18);
    const int64_t places = count ? -(number.exponent + (number.count - count)) : 0;
    if (places < 0 || places >= (int64_t)SDL_arraysize(tenths) ||
        !round_quickly((int64_t)leading_value(&number, count), (size_t)places, number.negative, value)) {
        // With no decimal point in it, the text means the same to strtof in every locale.
        SDL_snprintf(number.digits + number.count, sizeof number.digits - number.count, "e%d",
                     (int)SDL_clamp(number.exponent, -9999, 9999));
        const float size = strtof(number.digits, NULL);
        *value = SDL_min(size, FLT_MAX) * (number.negative ? -1.0f : 1.0f);
    }
    return p;
}

// The way that exporters write nearly all floats: 18 significant digits at most, taken eight at a time, and perhaps
// a small negative exponent.
LIMN_INLINE const char *read_float(json_reader *json, const char *start, float *value) {
    static const int64_t tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    const bool negative = *start == '-';
    const char *p = start + negative;
    uint64_t word = json_word(p);
    uint32_t count = json_count_digits(word);
    size_t places = 0;
    if (LIMN_UNLIKELY(count - 1 >= 7 || ((*p == '0') & (count > 1)))) {
        return read_long_float(json, start, value);
    }
    int64_t mantissa = json_digits_value(word, count);
    p += count;
    if (*p == '.') {
        p++;
        do {
            word = json_word(p);
            count = json_count_digits(word);
            if (LIMN_UNLIKELY(count == 0 || mantissa >= 10000000000 * tens[8 - count])) {
                return read_long_float(json, start, value);
            }
            mantissa = mantissa * tens[count] + json_digits_value(word, count);
            places += count;
            p += count;
        } while (is_digit(*p));
    }
    if (LIMN_UNLIKELY((*p | 32) == 'e')) {
        word = json_word(p + 2);
        count = json_count_digits(word);
        if (p[1] != '-' || count - 1 >= 3) {
            return read_long_float(json, start, value);
        }
        places += json_digits_value(word, count);
        p += 2 + count;
    }
    if (LIMN_UNLIKELY(places >= SDL_arraysize(tenths) || !round_quickly(mantissa, places, negative, value))) {
        return read_long_float(json, start, value);
    }
    return p;
}

const char *limn_json_any_float(json_reader *json, const char *p, float *value) {
    return read_float(json, p, value);
}

const char *limn_json_floats(json_reader *json, const char *p, float *values, uint32_t most, uint32_t *count) {
    if (*p != '[') {
        return limn_json_expected(json, p, "an array");
    }
    for (uint32_t i = 0; i < most; i++) {
        p = read_float(json, json_skip_space(p + 1), &values[i]);
        if (!p) {
            return NULL;
        }
        p = json_skip_space(p);
        if (*p != ',') {
            *count = i + 1;
            return *p == ']' ? p + 1 : limn_json_syntax(json, p, "',' or ']'");
        }
    }
    return limn_json_fail(json, p, "expected %" SDL_PRIu32 " numbers, found more", most);
}
