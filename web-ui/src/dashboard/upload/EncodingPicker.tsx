/** The names that `--encoding` takes, and where such files come from. */
const ENCODINGS = {
  "windows-1252": "Windows-1252 (Western European)",
  "windows-1250": "Windows-1250 (Central European)",
  "windows-1251": "Windows-1251 (Cyrillic)",
  "windows-1253": "Windows-1253 (Greek)",
  "windows-1254": "Windows-1254 (Turkish)",
  "windows-1255": "Windows-1255 (Hebrew)",
  "windows-1256": "Windows-1256 (Arabic)",
  "windows-1257": "Windows-1257 (Baltic)",
  "ISO-8859-1": "ISO-8859-1 (Latin-1)",
  "ISO-8859-2": "ISO-8859-2 (Latin-2)",
  "ISO-8859-15": "ISO-8859-15 (Latin-9)",
  "KOI8-R": "KOI8-R (Russian)",
  Shift_JIS: "Shift JIS (Japanese)",
  "EUC-JP": "EUC-JP (Japanese)",
  GB18030: "GB18030 (Simplified Chinese)",
  Big5: "Big5 (Traditional Chinese)",
  "EUC-KR": "EUC-KR (Korean)",
  "UTF-16LE": "UTF-16, little-endian",
  "UTF-16BE": "UTF-16, big-endian",
};

/** Picks undefined for the server's default: UTF-8, or what a byte order mark says. */
export function EncodingPicker({ onPick }: { onPick: (encoding: string | undefined) => void }) {
  return (
    <label>
      Character set
      <select
        data-testid="encoding"
        onChange={({ currentTarget: { value } }) => {
          onPick(value || undefined);
        }}
      >
        <option value="">UTF-8</option>
        {Object.entries(ENCODINGS).map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}
