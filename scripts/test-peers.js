// Runs the tests that need another language's tools, after finding those or setting them up.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

import which from 'which';

const CACHE = resolve('.cache/peers');

/** A program on the PATH that will do, or else conda-forge's, which is installed once. */
function toolFor({ program, conda, installedAt, advice, willDo = () => true }) {
  const onPath = which.sync(program, { nothrow: true });
  if (onPath && willDo(onPath)) return onPath;
  const prefix = resolve(CACHE, program);
  const cached = () => installedAt.map((path) => resolve(prefix, path)).find(existsSync);
  const micromamba = which.sync('micromamba', { nothrow: true });
  if (!cached() && micromamba) {
    console.log(`Installing ${conda} in ${prefix}`);
    const options = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
    spawnSync(micromamba, ['create', ...options, '--prefix', prefix, conda], { stdio: 'inherit' });
  }
  if (cached()) return cached();
  const cause = micromamba
    ? `micromamba could not install ${conda}. Install ${advice}.`
    : `Install ${advice}, or micromamba, which can fetch it.`;
  console.error(`These tests need ${program}, and none on the PATH will do. ${cause}`);
  process.exit(1);
}

const DOTNET = toolFor({
  program: 'dotnet',
  // Version 10 no longer comes with the reference assemblies of .NET Standard 2.1.
  conda: 'dotnet-sdk=8',
  installedAt: ['lib/dotnet/dotnet', 'dotnet/dotnet.exe'],
  advice: 'the .NET SDK, version 8 or later',
});

const PYTHON =
  process.env.PEER_PYTHON ??
  toolFor({
    program: process.platform === 'win32' ? 'python' : 'python3',
    conda: 'gymnasium',
    installedAt: ['bin/python3', 'python.exe'],
    advice: 'Python with Gymnasium',
    willDo: (python) => spawnSync(python, ['-c', 'import gymnasium']).status === 0,
  });

const vitest = [resolve('node_modules/vitest/vitest.mjs'), 'run', '--project', 'peers'];
const { status } = spawnSync(process.execPath, [...vitest, ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: { ...process.env, PEER_DOTNET: DOTNET, PEER_PYTHON: PYTHON },
});
process.exitCode = status ?? 1;
