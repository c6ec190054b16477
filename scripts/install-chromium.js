// Makes sure that the browser tests have a browser, and fails if they cannot have one.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

import { findChromium } from './chromium.js';

// Not Ubuntu, whose package of that name only points to a snap.
const isDebian =
  existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (!findChromium()) {
  const command =
    isDebian && process.getuid() === 0
      ? 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium'
      : 'npx playwright install --no-shell chromium';
  console.log(`No Chromium or Chrome was found, so this runs: ${command}`);
  try {
    execSync(command, {
      stdio: ['ignore', 'ignore', 'inherit'],
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  } catch {
    console.error('That failed. Install Chromium or Chrome, or name one in CHROME_PATH.');
    process.exit(1);
  }
}
console.log(`The browser tests use ${findChromium()}.`);
