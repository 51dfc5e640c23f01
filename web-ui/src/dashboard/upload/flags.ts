/** The server's messages name flags of the command line, and its route takes the same names. */
export function parseFlags(flags: string): Record<string, string[]> {
  const params = new Map<string, string[]>();
  for (const flag of flags.split(/(?:^|\s)--/).slice(1)) {
    const [, name = "", rest = ""] = /^([^\s=]*)=?(.*)$/s.exec(flag) ?? [];
    const value = rest.trim().replace(/^(["'])(.*)\1$/, "$2") || "true";
    params.set(name, [...(params.get(name) ?? []), value]);
  }
  return Object.fromEntries(params);
}
