import type { RuntimeFile } from '../formats/runtime/file';
import { fold } from '../random';

/** Where a node is written changes with every comment, and is no part of what it means. */
const IGNORED = new Set(['file', 'line']);

function canonical(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value).filter(([key]) => !IGNORED.has(key));
  return Object.fromEntries(fields.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/** It is the same for two exports that behave alike and number their nodes alike. */
export function fingerprintOf(file: RuntimeFile): string {
  const text = JSON.stringify(file, canonical);
  const hashes = [1, 2].map((seed) => {
    let hash = seed;
    for (let at = 0; at < text.length; at++) hash = fold(hash, text.charCodeAt(at));
    return (hash >>> 0).toString(16).padStart(8, '0');
  });
  return hashes.join('');
}
