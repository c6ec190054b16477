// Makes sure that the browser tests have a browser, and fails if they cannot have one.
import { aptCommand, canUseApt, install } from './apt.js';
import { findChromium } from './chromium.js';

if (!findChromium()) {
  const command = canUseApt ? aptCommand('chromium') : 'npx playwright install --no-shell chromium';
  if (!install('Chromium or Chrome', command)) {
    console.error('That failed. Install Chromium or Chrome, or name one in CHROME_PATH.');
    process.exit(1);
  }
}
console.log(`The browser tests use ${findChromium()}.`);
