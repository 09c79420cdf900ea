#include "io/image/xmp.h"

#include "io/image/safe_text.h"

#include <string.h>

#define RDF "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
#define WRAPPER "adobe:ns:meta/"
#define ADOBE "http://ns.adobe.com/"
#define GOOGLE "http://ns.google.com/photos/"
#define PACKET_START "<?xpacket begin=\"\xef\xbb\xbf\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>"
#define PACKET_END "<?xpacket end=\"w\"?>"
#define MOST_DEPTH 64

/* Properties of the schemas whose address matches a pattern. */
typedef struct property_set {
    const char *schema;
    const char *names; /* with a space on each side of each; NULL for all */
} property_set;

static const property_set safe_properties[] = {
    {"http://purl.org/dc/elements/1.1/",
     " contributor creator date description language publisher rights subject title "},
    {ADOBE "xap/1.0/", " CreateDate CreatorTool Label Rating "},
    {ADOBE "xap/1.0/rights/"},
    {ADOBE "photoshop/1.0/",
     " AuthorsPosition CaptionWriter Credit DateCreated Headline Instructions Source "},
    {ADOBE "tiff/1.0/", " Artist Copyright DateTime ImageDescription Make Model Software "},
    {ADOBE "exif/1.0/", " DateTimeDigitized DateTimeOriginal ExposureBiasValue ExposureTime "
                        "FNumber FocalLength FocalLengthIn35mmFilm ISOSpeedRatings "},
    {ADOBE "exif/1.0/aux/", " Lens LensInfo "},
    {"http://cipa.jp/exif/1.0/", " LensMake LensModel PhotographicSensitivity "},
    {"http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/", " AltTextAccessibility ExtDescrAccessibility "},
    {"http://iptc.org/std/Iptc4xmpExt/2008-02-29/", " DigitalSourceType "},
    {"http://ns.useplus.org/ldf/xmp/1.0/",
     " CopyrightOwner CopyrightOwnerName DataMining ImageCreator ImageCreatorName Licensor "
     "LicensorName LicensorURL OtherConstraints "},
    {"http://creativecommons.org/ns#"},
    {GOOGLE "1.0/panorama/"},
    {0},
};

static const property_set stale_properties[] = {
    {ADOBE "xap/1.0/", " Thumbnails PageInfo "},
    {ADOBE "xap/1.0/g/img/"},
    {ADOBE "tiff/1.0/", " Orientation ImageWidth ImageLength "},
    {ADOBE "exif/1.0/", " PixelXDimension PixelYDimension "},
    {ADOBE "photoshop/1.0/", " ICCProfile ColorMode "},
    {ADOBE "xmp/note/"}, /* points to more XMP data, which is not read */
    {ADOBE "hdr-gain-map/*"},
    {"http://ns.apple.com/HDRGainMap/*"},
    {GOOGLE "1.0/image/"},
    {GOOGLE "1.0/depthmap/"},
    {GOOGLE "1.0/container/*"},
    {GOOGLE "1.0/camera/"},
    {GOOGLE "dd/*"},
    {0},
};

typedef struct element {
    GHashTable *schemas; /* by their prefixes, as it declares them */
    bool is_kept;
} element;

typedef struct filter {
    bool wants_safe;
    GString *kept;
    element open[MOST_DEPTH];
    int depth, property_count;
    bool dropped_unlisted;
} filter;

/* A NULL `name` asks whether the whole schema is in the set. */
static bool is_in(const property_set *set, const char *schema, const char *name)
{
    g_autofree char *word = name ? g_strconcat(" ", name, " ", NULL) : NULL;
    for (; set->schema; set++)
        if (g_pattern_match_simple(set->schema, schema) &&
            (!set->names || (word && strstr(set->names, word))))
            return true;
    return false;
}

static const char *schema_of(const filter *self, const char *name)
{
    g_autofree char *prefix = g_strndup(name, strchr(name, ':') ? strcspn(name, ":") : 0);
    const char *schema = NULL;
    for (int i = self->depth - 1; !schema && i >= 0; i--)
        schema = g_hash_table_lookup(self->open[i].schemas, prefix);
    return schema ? schema : "";
}

static bool keeps_name(filter *self, const char *name)
{
    const char *schema = schema_of(self, name), *colon = strchr(name, ':');
    const char *local = colon ? colon + 1 : name;
    if (g_str_equal(schema, RDF) || g_str_equal(schema, WRAPPER) || g_str_equal(name, "xml:lang"))
        return true;
    if (is_in(stale_properties, schema, local))
        return false;
    bool is_kept = !self->wants_safe || is_in(safe_properties, schema, local);
    self->property_count += is_kept;
    self->dropped_unlisted |= !is_kept;
    return is_kept;
}

static bool keeps_value(filter *self, const char *value, size_t size)
{
    bool is_kept = !self->wants_safe || io_is_safe_text(value, size);
    self->dropped_unlisted |= !is_kept;
    return is_kept;
}

/* NULL for an attribute that declares none. */
static const char *declared_prefix(const char *name)
{
    if (g_str_equal(name, "xmlns"))
        return "";
    return g_str_has_prefix(name, "xmlns:") ? name + strlen("xmlns:") : NULL;
}

static void put_attribute(filter *self, const char *name, const char *value)
{
    if (declared_prefix(name) ? is_in(stale_properties, value, NULL) : !keeps_name(self, name))
        return;
    /* It may name the old file. */
    bool is_subject = g_str_equal(schema_of(self, name), RDF) && g_str_has_suffix(name, ":about");
    if (!is_subject && !declared_prefix(name) && !keeps_value(self, value, strlen(value)))
        return;
    g_autofree char *text = g_markup_escape_text(is_subject ? "" : value, -1);
    g_string_append_printf(self->kept, " %s=\"%s\"", name, text);
}

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                          const char **names, const char **values, void *user, GError **error)
{
    filter *self = user;
    if (self->depth == MOST_DEPTH) {
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "too deep");
        return;
    }
    element *opened = &self->open[self->depth++];
    opened->schemas = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; names[i]; i++)
        if (declared_prefix(names[i]))
            g_hash_table_insert(opened->schemas, g_strdup(declared_prefix(names[i])),
                                g_strdup(values[i]));
    opened->is_kept = (self->depth == 1 || opened[-1].is_kept) && keeps_name(self, name);
    if (!opened->is_kept)
        return;
    g_string_append_printf(self->kept, "<%s", name);
    for (size_t i = 0; names[i]; i++)
        put_attribute(self, names[i], values[i]);
    g_string_append_c(self->kept, '>');
}

static void end_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name, void *user,
                        G_GNUC_UNUSED GError **error)
{
    filter *self = user;
    element *closed = &self->open[--self->depth];
    g_hash_table_unref(closed->schemas);
    if (closed->is_kept)
        g_string_append_printf(self->kept, "</%s>", name);
}

static void take_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize size,
                      void *user, G_GNUC_UNUSED GError **error)
{
    filter *self = user;
    if (self->depth == 0 || !self->open[self->depth - 1].is_kept || !keeps_value(self, text, size))
        return;
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    if (escaped[strspn(escaped, " \t\r\n")])
        g_string_append(self->kept, escaped);
}

static bool run(filter *self, GBytes **xmp)
{
    static const GMarkupParser parser = {start_element, end_element, take_text};
    g_autoptr(GBytes) given = g_steal_pointer(xmp);
    g_autofree char *text = g_strndup(g_bytes_get_data(given, NULL), g_bytes_get_size(given));
    const char *start = text ? strchr(text, '<') : NULL; /* past a byte order mark */
    g_autoptr(GString) kept = self->kept = g_string_new(PACKET_START);
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, self, NULL);
    bool is_xml = start && g_markup_parse_context_parse(context, start, -1, NULL) &&
                  g_markup_parse_context_end_parse(context, NULL);
    while (self->depth > 0)
        g_hash_table_unref(self->open[--self->depth].schemas);
    g_string_append(kept, PACKET_END);
    if (is_xml && self->property_count > 0)
        *xmp = g_bytes_new(kept->str, kept->len);
    return is_xml;
}

bool xmp_fit(GBytes **xmp)
{
    return run(&(filter){0}, xmp);
}

bool xmp_keep_safe(GBytes **xmp)
{
    filter self = {.wants_safe = true};
    return !run(&self, xmp) || self.dropped_unlisted;
}
