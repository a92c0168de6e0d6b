// libxml2's errors, reworded for the person who has to mend the file.
#ifndef ALERI_XML_ERROR_H
#define ALERI_XML_ERROR_H

#include "aleri/xml.h"

#include <libxml/xmlerror.h>

typedef struct XmlErrorPlace {
    const SourceFile *file;
    uint32_t offset;     // where libxml2 gave up
    const XmlNode *open; // the innermost open element, or null
    bool is_in_text;     // that element has had text since its last tag
} XmlErrorPlace;

// False for what does no harm, such as an undeclared `xsi:` prefix.
bool xml_error_matters(const xmlError *error);

void xml_error_report(Context *context, const xmlError *error, const XmlErrorPlace *place);

#endif
