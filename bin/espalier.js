#!/usr/bin/env node
import { existsSync } from 'node:fs';

const cli = new URL('../out/main/cli.js', import.meta.url);

if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error('Espalier has not been built yet. Run "npm run build" in its folder.');
  process.exitCode = 1;
}
