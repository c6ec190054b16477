import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'electron-vite';

import { ballot } from './scripts/ballot-plugin';

const main: UserConfig['main'] = {
  build: {
    target: 'node20',
    // Every thread loads these, and one trimmed file loads far sooner than their many modules.
    externalizeDeps: { exclude: ['zod', 'jsonc-parser', 'fastest-levenshtein', '@exodus/bytes'] },
    rolldownOptions: {
      input: {
        desktop: 'main/desktop/desktop.ts',
        cli: 'main/cli/cli.ts',
        library: 'main/library/library.ts',
        worker: 'main/evaluation/worker.ts',
        simulator: 'main/worlds/worker.ts',
        relay: 'main/worlds/program/relay.ts',
        background: 'main/service/background/worker.ts',
        forms: 'main/archive/grouping-worker.ts',
      },
      // Flat, so that code in any chunk finds the worker and the renderer by the same relative path.
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        // V8 folds a module's constants into the engine's hot loops, but not its vars.
        topLevelVar: false,
      },
    },
  },
};

const preload: UserConfig['preload'] = {
  build: {
    // A sandboxed preload script is CommonJS, and can require nothing but Electron.
    externalizeDeps: false,
    rolldownOptions: {
      input: 'preload/preload.ts',
      output: { format: 'cjs', entryFileNames: '[name].cjs' },
    },
  },
};

const renderer: UserConfig['renderer'] = {
  root: 'renderer',
  plugins: [react(), ballot()],
  worker: { format: 'es' },
  build: {
    // `serve` shows the same build in the user's own browser, which may be older than Electron's.
    target: 'es2023',
    minify: true,
    // The Content-Security-Policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    // Monaco is one large chunk, loaded on demand and never over a network.
    chunkSizeWarningLimit: 6000,
    rolldownOptions: { input: 'renderer/index.html' },
  },
};

/** `--mode node` and `--mode renderer` build one side and leave the other's output alone. */
export default defineConfig(({ mode }) => {
  if (mode === 'node') return { main, preload };
  if (mode === 'renderer') return { renderer };
  return { main, preload, renderer };
});
