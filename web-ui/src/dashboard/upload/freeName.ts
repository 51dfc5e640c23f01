/** The file's name without its endings, and with a number if a corpus has that name already. */
export function freeName(file: string, taken: readonly string[]): string {
  const stem = file.replace(/(\.[a-z0-9]{1,7})?(\.gz)?$/i, "").trim() || "upload";
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  return name;
}
