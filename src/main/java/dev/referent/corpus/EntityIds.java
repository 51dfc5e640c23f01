package dev.referent.corpus;

import java.util.regex.Pattern;

/** What data sets and tools write where a mention has no entity. Taken as ids, each would be one large entity. */
public final class EntityIds {
    /** Case matters only where another case is a real name, as "Nan" is. NIL0042 names one cluster, and is an id. */
    private static final Pattern NONE = Pattern.compile(
            "(?i:nil|nil_\\w+|<nil>|\\[nil]|<no_mapping>|-*nme-*|cui-less|none|null|#?n/a|<na>)\\.?|NA|NaN|nan|-1|[-_?–—]+");

    private EntityIds() {}

    public static boolean meansNone(String id) {
        return NONE.matcher(id).matches();
    }
}
