import { execFileSync, execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE_FOLDERS = ['core', 'main', 'preload', 'runtime'];
const SETTINGS = ['package.json', 'electron.vite.config.ts'];
const OUTPUTS = ['out/main/cli.js', 'out/preload/preload.cjs', 'out/runtime/runtime.js'];

function changedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function isBuildStale(): boolean {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const builtAt = Math.min(...OUTPUTS.map(changedAt));
  return [...sources, ...SETTINGS].some((path) => changedAt(path) > builtAt);
}

/** Tests of the command line, the workers and the hosts run the built program, so keep it fresh. */
export function setup(): void {
  // Compiles SQLite's binding where that is needed, once and outside any test's time limit.
  execFileSync(process.execPath, ['scripts/prepare-sqlite.js'], { stdio: 'inherit' });
  if (!isBuildStale()) return;
  try {
    execSync('npm run --silent build:node', { stdio: 'inherit' });
  } catch {
    console.error('The build failed, so the tests that run the built program cannot be trusted.');
    process.exitCode = 1;
  }
}
