// Vitest maps a stack to the source only in the files that it loads itself, and core-loader.js
// takes the core away from it. This maps the core's lines too.
import { findSourceMap } from 'node:module';

function toSource(place: string, url: string, line: string, column: string): string {
  const origin = findSourceMap(url)?.findOrigin(Number(line), Number(column));
  return origin && 'lineNumber' in origin
    ? `${url}:${origin.lineNumber}:${origin.columnNumber}`
    : place;
}

const prepare = Error.prepareStackTrace?.bind(Error);

// This runs before every test file, and those share a process.
if (prepare && prepare.name !== 'bound withCoreLines') {
  Error.prepareStackTrace = function withCoreLines(error, frames) {
    return String(prepare(error, frames)).replaceAll(/(file:\S+\.ts):(\d+):(\d+)/g, toSource);
  };
}
