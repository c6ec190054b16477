/** JavaScript also ends a line at these two. */
const LINE_BREAK = /\r\n?|[\n\u2028\u2029]/;

/** The compiler takes a comment that starts with `@` as an order. */
function linesOf(text: string): string[] {
  return text
    .split(LINE_BREAK)
    .map((line) => line.replace(/^([\s\u0085\u200B]*)@/, '$1\\@').trimEnd());
}

export function lineComments(text: string | undefined): string[] {
  return text ? linesOf(text).map((line) => `// ${line}`.trimEnd()) : [];
}

export function docComment(text: string | undefined): string[] {
  if (!text) return [];
  return [`/** ${linesOf(text).join(' ').replaceAll('*/', '*\\/').replace(/^[/*]/, '\\$&')} */`];
}
