// Installs Espalier outside the checkout, from a tarball and from a git URL, and uses each install.
// It needs the package registry and takes some minutes, so `npm test` does not run it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';

import { chromium } from '@playwright/test';

import { findChromium } from './chromium.js';

const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'espalier-install-'));

// `npm run` hands this checkout's .npmrc on through the environment, and a user has no such file.
const env = { ...process.env };
delete env.npm_config_ignore_scripts;
delete env.npm_config_save_exact;
delete env.npm_config_local_prefix;

function run(cwd, command, ...args) {
  console.log(`  $ ${[command, ...args].join(' ')}`);
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });
}

/** Each gives npm's arguments for an install, and the command that it leaves. */
const INSTALLS = {
  tarball() {
    const packed = run(
      CHECKOUT,
      'npm',
      'run',
      '--silent',
      'tarball',
      '--',
      '--pack-destination',
      home,
    );
    const prefix = join(home, 'global');
    return {
      args: ['--global', '--prefix', prefix, join(home, packed.trim().split('\n').at(-1))],
      bin: join(prefix, 'bin', 'espalier'),
    };
  },
  git(project) {
    const commit = run(CHECKOUT, 'git', 'rev-parse', 'HEAD').trim();
    return {
      args: [`git+${pathToFileURL(CHECKOUT).href.replace(/\/$/, '')}#${commit}`],
      bin: join(project, 'node_modules', '.bin', 'espalier'),
    };
  },
};

function checkCommands(project, bin) {
  const espalier = (line) => run(project, bin, ...line.split(' '), '--archive', 'archive.sqlite');
  espalier('examples');
  for (const tree of ['forager.bt', 'arena/mirzor.bt']) {
    const { fitness } = JSON.parse(espalier(`eval examples/${tree} --episodes 20 --json`));
    assert.ok(Number.isFinite(fitness), `${tree} has no fitness`);
  }
  espalier('new module own');
  espalier('new python own-python');
  espalier('eval own/tree.bt --episodes 20 --trust');
  espalier('evolve --from examples/forager.bt --population 20 --generations 2 --out champion.bt');
  espalier('check champion.bt');
  assert.equal(JSON.parse(espalier('runs --json'))[0].status, 'finished');
}

function checkLibrary(project) {
  const script = `import { evaluate, load } from 'espalier';
    console.log((await evaluate(load('examples/forager.bt'), { episodes: 20 })).fitness);`;
  writeFileSync(join(project, 'script.js'), script);
  assert.match(run(project, process.execPath, 'script.js'), /^\d\.\d+/);
}

function checkRuntime(project, bin) {
  const flags = ['--format', 'runtime', '--out', 'examples/game/sentry.runtime.json'];
  run(project, bin, 'export', 'examples/game/sentry.bt', ...flags, '--archive', 'archive.sqlite');
  assert.match(run(project, process.execPath, 'examples/game/game.mjs'), /catches the thief/);
}

async function checkServe(project, bin) {
  console.log('  $ espalier serve');
  const args = ['serve', '--port', '0', '--archive', 'archive.sqlite'];
  const server = spawn(bin, args, { cwd: project, env, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const signal = AbortSignal.timeout(60_000);
    const [address] = await once(createInterface(server.stdout), 'line', { signal });
    const page = await browser.newPage();
    await page.goto(address);
    await page.getByRole('button', { name: 'Open the first example' }).click();
    await page.getByRole('button', { name: 'Watch' }).first().click();
    await page.getByRole('slider', { name: 'Turn' }).waitFor();
  } finally {
    await browser.close();
    server.kill();
    await exited;
  }
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(INSTALLS);
try {
  for (const name of chosen) {
    assert.ok(name in INSTALLS, `There is no install named ${name}. Write tarball or git.`);
    console.log(`▸ ${name}, on Node ${process.version}`);
    const project = join(home, name);
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }\n');
    const { args, bin } = INSTALLS[name](project);
    run(project, 'npm', 'install', '--no-audit', '--no-fund', ...args);
    checkCommands(project, bin);
    // Node finds only a project's own packages, and the tarball's install is global.
    if (!args.includes('--global')) {
      checkLibrary(project);
      checkRuntime(project, bin);
    }
    await checkServe(project, bin);
  }
  console.log(`Installed and used: ${chosen.join(', ')}.`);
} finally {
  rmSync(home, { recursive: true, force: true });
}
