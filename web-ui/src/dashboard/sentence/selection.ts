import type { Excerpt } from "../../model/mention";

/** A mention to ask about. Its offsets count code points. */
export interface Span extends Excerpt {
  start: number;
  end: number;
}

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });
const words = new Intl.Segmenter("en", { granularity: "word" });

/**
 * The mention that a text box's selection marks; `from` and `to` count UTF-16 units. Spaces at
 * its ends are dropped, no character is cut in two, and a caret alone marks the word that it touches.
 */
export function markedSpan(text: string, from: number, to: number): Span | null {
  const range = from === to ? wordAt(text, from) : wholeCharacters(text, from, to);
  if (range === null) return null;
  const selected = text.slice(...range);
  const mention = selected.trim();
  if (mention === "") return null;
  const before = text.slice(0, range[1] - selected.trimStart().length);
  const start = Array.from(before).length;
  const after = text.slice(before.length + mention.length);
  return { before, mention, after, start, end: start + Array.from(mention).length };
}

type Range = [from: number, to: number];

function wordAt(text: string, caret: number): Range | null {
  const all = words.segment(text);
  const word = [all.containing(caret), all.containing(caret - 1)].find((near) => near?.isWordLike);
  return word ? [word.index, word.index + word.segment.length] : null;
}

function wholeCharacters(text: string, from: number, to: number): Range | null {
  const all = graphemes.segment(text);
  const [first, last] = [all.containing(from), all.containing(to - 1)];
  return first && last ? [first.index, last.index + last.segment.length] : null;
}
