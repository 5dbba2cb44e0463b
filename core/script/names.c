#include "core/script/names.h"

#include "core/text.h"

enum { LONGEST_GUESS = 40 };

static const struct script_member *const own_tables[] = { script_array_members,
                                                          script_basic_members, NULL };

/* `word` has no spaces and no NUL. */
static bool lists(const char *names, const char *word, size_t length)
{
    for (const char *at = names; (at = strstr(at, word)) != NULL; at += length) {
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    }
    return false;
}

static void select_members(const struct script_host *host,
                           const struct script_member *const *tables, const char *word,
                           struct script_selector *selector)
{
    for (; *tables; tables++) {
        for (const struct script_member *member = *tables; member->names; member++) {
            if (!(member->flags & host->absent) && selector->count < SCRIPT_NAMESAKE_LIMIT &&
                lists(member->names, word, selector->name.length)) {
                selector->members[selector->count++] = member;
                selector->stock |= member->owners;
            }
        }
    }
}

static void select_stock(const struct script_host *host, const struct script_stock *stock,
                         const char *word, struct script_selector *selector)
{
    for (; stock->names; stock++) {
        if (!(stock->flags & host->absent) && (stock->owners & ~selector->stock) &&
            lists(stock->names, word, selector->name.length))
            selector->stock |= stock->owners;
    }
}

void script_select(const struct script_host *host, struct script_span name,
                   struct script_selector *selector)
{
    char word[2 * LONGEST_GUESS] = "";

    *selector = (struct script_selector){ .name = name };
    if (!name.length || name.length >= sizeof word)
        return;
    memcpy(word, name.text, name.length);
    if (strcspn(word, " ") != name.length)
        return;
    select_members(host, host->tables, word, selector);
    select_members(host, own_tables, word, selector);
    select_stock(host, host->stock, word, selector);
    select_stock(host, script_standard_names, word, selector);
}

static void lower_case(struct script_span name, struct letters *letters)
{
    letters->count = name.length;
    for (size_t i = 0; i < name.length; i++)
        letters->at[i] = name.text[i] | (name.text[i] >= 'A' && name.text[i] <= 'Z' ? 0x20 : 0);
}

static uint32_t count_edits(struct script_span from, struct script_span to)
{
    struct letters one, other;

    lower_case(from, &one);
    lower_case(to, &other);
    return (uint32_t)edit_distance(&one, &other);
}

struct guess {
    struct script_span name, best;
    uint32_t edits; /* What a better candidate must stay below. */
};

static void consider(struct guess *guess, const char *names)
{
    while (*names) {
        struct script_span word = { names, (uint32_t)strcspn(names, " ") };

        if (word.length <= LONGEST_GUESS && word.length < guess->name.length + guess->edits &&
            guess->name.length < word.length + guess->edits) {
            uint32_t edits = count_edits(guess->name, word);

            if (edits < guess->edits)
                *guess = (struct guess){ guess->name, word, edits };
        }
        names += word.length + (names[word.length] == ' ');
    }
}

static void consider_members(struct guess *guess, const struct script_host *host,
                             const struct script_member *const *tables, script_type owners)
{
    for (; *tables; tables++) {
        for (const struct script_member *member = *tables; member->names; member++) {
            if ((member->owners & owners) && !(member->flags & host->absent))
                consider(guess, member->names);
        }
    }
}

struct script_span script_suggest(const struct script_host *host, script_type owners,
                                  struct script_span name)
{
    struct guess guess = { name, { "", 0 }, 1U + (name.length > 2) + (name.length > 7) };

    if (name.length <= LONGEST_GUESS) {
        consider_members(&guess, host, host->tables, owners);
        consider_members(&guess, host, own_tables, owners);
    }
    return guess.best;
}
