// Compiles Left4Sim's kernel from AssemblyScript, if its source has changed, into a JSON file that
// any bundler and any test runner can import.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const WORLD = fileURLToPath(new URL('../core/worlds/left4sim', import.meta.url));
const KERNEL = join(WORLD, 'kernel');
const OUTPUT = join(WORLD, 'engine', 'kernel-binary.json');

/** `--debug` only keeps the functions' names, for profiles. */
const FLAGS = '-O3 --noAssert --enable simd --runtime stub --use abort= --debug'.split(' ');

/** Node 20 inlines no call within WebAssembly, so Binaryen does, more eagerly than by default. */
class Inlining {
  afterCompile(module) {
    const { binaryen } = this;
    binaryen.setOptimizeLevel(3);
    binaryen.setShrinkLevel(0);
    binaryen.setAlwaysInlineMaxSize(40);
    binaryen.setFlexibleInlineMaxSize(300);
    binaryen.setAllowInliningFunctionsWithLoops(true);
    binaryen.setDebugInfo(true);
    module.optimize();
  }
}

async function compile() {
  const { default: asc } = await import('assemblyscript/asc');
  const stderr = asc.createMemoryStream();
  let binary;
  const { error } = await asc.main(
    ['kernel/kernel.ts', '--baseDir', WORLD, '--outFile', 'kernel.wasm', ...FLAGS],
    { stderr, transforms: [Inlining], writeFile: (_name, contents) => void (binary = contents) },
  );
  if (error) throw new Error(`The kernel did not compile.\n${stderr.toString()}`);
  return binary;
}

const source = [
  ...readdirSync(KERNEL).map((name) => join(KERNEL, name)),
  join(WORLD, 'engine', 'codes.ts'),
  fileURLToPath(import.meta.url),
]
  .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'))
  .digest('hex');

if (!existsSync(OUTPUT) || JSON.parse(readFileSync(OUTPUT, 'utf8')).source !== source) {
  const base64 = Buffer.from(await compile()).toString('base64');
  writeFileSync(OUTPUT, JSON.stringify({ source, base64 }));
}
