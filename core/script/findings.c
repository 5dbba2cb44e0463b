#include "core/script/findings.h"
#include "core/text.h"

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

int script_quoted_length(struct script_span span)
{
    int length = SCRIPT_QUOTE_LIMIT;

    if (span.length <= SCRIPT_QUOTE_LIMIT)
        return (int)span.length;
    while (length > 0 && continues_character(span.text[length]))
        length--;
    return length;
}

void script_findings_init(struct script_findings *findings, const char *source)
{
    findings->source = source;
    findings->count = 0;
    findings->flaws = 0;
}

static void locate(struct script_finding *finding, const char *source, const char *at)
{
    finding->line = finding->column = 1;
    for (; source < at; source++) {
        finding->line += *source == '\n';
        finding->column = *source == '\n' ? 1 : finding->column + !continues_character(*source);
    }
}

void script_report(struct script_findings *findings, enum script_flaw flaw, const char *at,
                   const char *format, ...)
{
    bool first_of_kind = !(findings->flaws >> flaw & 1);

    findings->flaws |= 1U << flaw;
    if (findings->count == SCRIPT_FINDING_LIMIT && !first_of_kind)
        return;
    if (findings->count == SCRIPT_FINDING_LIMIT)
        findings->count--;
    struct script_finding *finding = &findings->list[findings->count];

    FORMAT_ARGUMENTS(finding->message, sizeof finding->message, format);
    for (size_t i = 0; i < findings->count; i++) {
        if (strcmp(findings->list[i].message, finding->message) == 0)
            return;
    }
    finding->flaw = flaw;
    locate(finding, findings->source, at);
    findings->count++;
}
