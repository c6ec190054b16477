// Lets Node import the core's TypeScript itself. Vitest's own loader turns each use of an import
// into a call of a getter, which halves the speed of the engines.
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';

const CORE = new URL('../../core/', import.meta.url).href;

// Node imports this file a second time, on a thread of its own, for the hooks below.
if (isMainThread) {
  register(import.meta.url);
  process.setSourceMapsEnabled(true);
}

export function resolve(specifier, context, next) {
  const lacksExtension =
    context.parentURL?.startsWith(CORE) &&
    specifier.startsWith('.') &&
    !specifier.endsWith('.json');
  return next(lacksExtension ? `${specifier}.ts` : specifier, context);
}

export async function load(url, context, next) {
  if (!url.startsWith(CORE)) return next(url, context);
  const path = fileURLToPath(url);
  const text = readFileSync(path, 'utf8');
  const source = path.endsWith('.json') ? `export default ${text}` : await compile(text, path);
  return { format: 'module', source, shortCircuit: true };
}

async function compile(text, path) {
  const { transformWithOxc } = await import('vite');
  const { code, map } = await transformWithOxc(text, path, { sourcemap: true });
  const encoded = Buffer.from(JSON.stringify(map)).toString('base64');
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${encoded}`;
}
