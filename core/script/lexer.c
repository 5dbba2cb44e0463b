#include "core/script/lexer.h"

#include "core/script/number.h"

struct range {
    uint32_t first, last;
};

struct character {
    uint32_t code, size;
};

static struct character decode(const char *at, const char *end)
{
    uint32_t lead = at < end ? (uint8_t)*at : 0;
    uint32_t size = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t code = lead & (0xFFU >> (size + 1));

    if (size == 1 || end - at < size)
        return (struct character){ lead, 1 };
    for (uint32_t i = 1; i < size; i++)
        code = code << 6 | (at[i] & 0x3F);
    return (struct character){ code, size };
}

static char *encode(uint32_t code, char *text)
{
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

    *text++ = (char)(more ? 0xFF80U >> more | code >> 6 * more : code);
    while (more--)
        *text++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return text;
}

static bool is_within(uint32_t code, const struct range *ranges, size_t count)
{
    for (size_t i = 0; i < count && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last)
            return true;
    }
    return false;
}

static bool ends_line(uint32_t code)
{
    return code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029;
}

static bool is_space(uint32_t code)
{
    static const struct range spaces[] = {
        { '\t', '\r' },     { ' ', ' ' },       { 0xA0, 0xA0 },     { 0x1680, 0x1680 },
        { 0x2000, 0x200A }, { 0x2028, 0x2029 }, { 0x202F, 0x202F }, { 0x205F, 0x205F },
        { 0x3000, 0x3000 }, { 0xFEFF, 0xFEFF },
    };

    return is_within(code, spaces, COUNT_OF(spaces));
}

static bool is_digit(uint32_t code)
{
    return code >= '0' && code <= '9';
}

/* Beyond ASCII, everything is a letter but the blocks of punctuation and symbols. */
static bool is_letter(uint32_t code)
{
    static const struct range letters[] = {
        { '$', '$' },       { 'A', 'Z' },       { '_', '_' },         { 'a', 'z' },
        { 0xC0, 0xD6 },     { 0xD8, 0xF6 },     { 0xF8, 0x167F },     { 0x1681, 0x1FFF },
        { 0x3005, 0x3007 }, { 0x3041, 0xFDFF }, { 0xFF10, 0xFF19 },   { 0xFF21, 0xFF3A },
        { 0xFF41, 0xFF5A }, { 0xFF66, 0xFFDC }, { 0x20000, 0x3FFFF },
    };

    return is_within(code, letters, COUNT_OF(letters));
}

struct script_span script_trim(struct script_span text)
{
    const char *end = text.text + text.length, *first = NULL, *past = NULL;

    for (const char *at = text.text; at < end;) {
        struct character next = decode(at, end);

        if (!is_space(next.code)) {
            first = first ? first : at;
            past = at + next.size;
        }
        at += next.size;
    }
    return first ? (struct script_span){ first, (uint32_t)(past - first) } : script_span("");
}

static struct character peek(const struct script_lexer *lexer)
{
    return decode(lexer->at, lexer->end);
}

static struct script_span rest(const struct script_lexer *lexer)
{
    return (struct script_span){ lexer->at, (uint32_t)(lexer->end - lexer->at) };
}

static enum script_token_type refuse(struct script_lexer *lexer, enum script_token_type type,
                                     const char *problem)
{
    lexer->problem = problem;
    return type;
}

/* Stops at a comment that is never closed. */
static void skip_space(struct script_lexer *lexer)
{
    for (const char *close; lexer->at < lexer->end;) {
        struct character next = peek(lexer);

        if (is_space(next.code)) {
            lexer->starts_line |= ends_line(next.code);
            lexer->at += next.size;
        } else if (next.code == '/' && lexer->at[1] == '/') {
            lexer->at += strcspn(lexer->at, "\r\n");
        } else if (next.code == '/' && lexer->at[1] == '*' &&
                   (close = strstr(lexer->at + 2, "*/")) != NULL) {
            lexer->starts_line |= memchr(lexer->at, '\n', (size_t)(close - lexer->at)) != NULL;
            lexer->at = close + 2;
        } else {
            return;
        }
    }
}

static enum script_token_type read_word(struct script_lexer *lexer)
{
    for (struct character next = peek(lexer); is_letter(next.code) || is_digit(next.code);
         next = peek(lexer))
        lexer->at += next.size;
    return TOKEN_WORD;
}

static enum script_token_type read_number(struct script_lexer *lexer)
{
    int radix = script_radix_prefix(rest(lexer));
    size_t digits = strspn(lexer->at, "0123456789");

    if (radix)
        lexer->at += 2;
    else if (*lexer->at == '0' && digits > 1 && strspn(lexer->at, "01234567") == digits)
        radix = 8;
    size_t length = radix ? script_scan_digits(rest(lexer), radix, &lexer->number)
                          : script_scan_decimal(rest(lexer), &lexer->number);

    lexer->at += length;
    if (*lexer->at == '_' && is_digit((uint8_t)lexer->at[1]))
        return refuse(lexer, TOKEN_UNSUPPORTED, "a separator in a number");
    if (*lexer->at == 'n' && !is_letter((uint8_t)lexer->at[1]))
        return refuse(lexer, TOKEN_UNSUPPORTED, "a BigInt");
    if (!length || is_letter(peek(lexer).code) || is_digit(peek(lexer).code))
        return refuse(lexer, TOKEN_INVALID, "a name follows a number without an operator");
    return TOKEN_NUMBER;
}

static enum script_token_type read_string(struct script_lexer *lexer)
{
    char quote = *lexer->at++;

    for (; *lexer->at != quote; lexer->at++) {
        if (!*lexer->at || (quote != '`' && ends_line((uint8_t)*lexer->at)))
            return refuse(lexer, TOKEN_INVALID, "a string is not closed");
        if (quote == '`' && strncmp(lexer->at, "${", 2) == 0)
            return refuse(lexer, TOKEN_UNSUPPORTED, "a template with ${...}");
        if (*lexer->at == '\\' && lexer->at[1])
            lexer->at++;
    }
    lexer->at++;
    return TOKEN_STRING;
}

static enum script_token_type read_symbol(struct script_lexer *lexer)
{
    /* Longest first. */
    static const char *const long_symbols[] = {
        ">>>=", "===", "!==", "**=", "<<=", ">>=", ">>>", "...", "&&=", "||=", "?\?=",
        "=>",   "==",  "!=",  "<=",  ">=",  "&&",  "||",  "??",  "?.",  "++",  "--",
        "+=",   "-=",  "*=",  "/=",  "%=",  "&=",  "|=",  "^=",  "<<",  ">>",  "**",
    };
    const char *at = lexer->at;

    if (at[0] == '/' && at[1] == '*') {
        lexer->at = lexer->end;
        return refuse(lexer, TOKEN_INVALID, "a comment is not closed");
    }
    lexer->at += peek(lexer).size;
    /* In `c ?.5 : 1` the point belongs to the number. */
    if (at[0] == '?' && at[1] == '.' && is_digit((uint8_t)at[2]))
        return TOKEN_SYMBOL;
    for (size_t i = 0; i < COUNT_OF(long_symbols); i++) {
        const char *symbol = long_symbols[i];

        if (at[0] == symbol[0] && strncmp(at, symbol, strlen(symbol)) == 0) {
            lexer->at = at + strlen(symbol);
            break;
        }
    }
    return TOKEN_SYMBOL;
}

static enum script_token_type read_token(struct script_lexer *lexer)
{
    uint32_t code = peek(lexer).code;

    if (lexer->at == lexer->end)
        return TOKEN_END;
    if (is_digit(code) || (code == '.' && is_digit((uint8_t)lexer->at[1])))
        return read_number(lexer);
    if (is_letter(code))
        return read_word(lexer);
    if (code == '"' || code == '\'' || code == '`')
        return read_string(lexer);
    return read_symbol(lexer);
}

void script_lexer_next(struct script_lexer *lexer)
{
    lexer->starts_line = false;
    skip_space(lexer);
    lexer->span.text = lexer->at;
    lexer->type = read_token(lexer);
    lexer->span.length = (uint32_t)(lexer->at - lexer->span.text);
}

void script_lexer_init(struct script_lexer *lexer, const char *text)
{
    *lexer = (struct script_lexer){ .at = text, .end = text + strlen(text) };
    script_lexer_next(lexer);
}

bool script_lexer_pattern(struct script_lexer *lexer)
{
    bool in_class = false;

    for (lexer->at = lexer->span.text + 1; in_class || *lexer->at != '/'; lexer->at++) {
        if (!*lexer->at || ends_line((uint8_t)*lexer->at))
            return false;
        if (*lexer->at == '\\' && lexer->at[1])
            lexer->at++;
        else if (*lexer->at == '[' || *lexer->at == ']')
            in_class = *lexer->at == '[';
    }
    lexer->at++;
    read_word(lexer);
    return true;
}

/* `*at` is just past the backslash. */
static char *unescape(const char **at, const char *end, char *text)
{
    static const char letters[] = "ntrbfv0", meanings[] = "\n\t\r\b\f\v\0";
    char letter = *(*at)++;
    uint32_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : 0;
    const char *known = strchr(letters, letter);
    double code;

    if (digits && end - *at >= digits &&
        script_scan_digits((struct script_span){ *at, digits }, 16, &code) == digits) {
        *at += digits;
        return encode((uint32_t)code, text);
    }
    if (letter != '\n')
        *text++ = known ? meanings[known - letters] : letter;
    return text;
}

struct script_span script_unquote(struct script_span token, char *text)
{
    const char *end = token.text + token.length - 1;
    char *out = text;

    for (const char *at = token.text + 1; at < end;) {
        char byte = *at++;

        if (byte == '\\')
            out = unescape(&at, end, out);
        else
            *out++ = byte;
    }
    return (struct script_span){ text, (uint32_t)(out - text) };
}
