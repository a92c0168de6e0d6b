// A program that links the library may have chosen a locale, and defaults for libxml2. Both belong to a
// thread, so each thread that works for a job sets them aside for that time.
#ifndef BASE_HOST_H
#define BASE_HOST_H

#include <libxml/xmlerror.h>
#include <locale.h>

typedef struct HostSettings {
    locale_t locale;
    xmlStructuredErrorFunc on_xml_error;
    const char *xml_indentation;
    int indents_xml, spells_out_empty_tags;
} HostSettings;

// Gives this thread the settings of a program that has chosen none, and returns those that it had.
HostSettings host_set_aside(void);

// On the same thread.
void host_restore(HostSettings settings);

#endif
