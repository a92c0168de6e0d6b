#include "base/host.h"

#include <libxml/globals.h>

static HostSettings exchange(HostSettings wanted)
{
    const HostSettings former = {uselocale(wanted.locale), xmlStructuredError, xmlTreeIndentString,
                                 xmlIndentTreeOutput, xmlSaveNoEmptyTags};
    xmlStructuredError = wanted.on_xml_error;
    xmlTreeIndentString = wanted.xml_indentation;
    xmlIndentTreeOutput = wanted.indents_xml;
    xmlSaveNoEmptyTags = wanted.spells_out_empty_tags;
    return former;
}

HostSettings host_set_aside(void)
{
    return exchange(
        (HostSettings){newlocale(LC_ALL_MASK, "C", NULL), .xml_indentation = "  ", .indents_xml = 1});
}

void host_restore(HostSettings settings)
{
    const locale_t ours = exchange(settings).locale;
    if (ours != LC_GLOBAL_LOCALE) // as it is if there was no memory for one
        freelocale(ours);
}
