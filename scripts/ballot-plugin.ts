import { createHash } from 'node:crypto';

import react from '@vitejs/plugin-react';
import { build, type Plugin } from 'vite';

const ID = 'virtual:ballot';

const hashOf = (text: string): string =>
  `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

async function bundleBallot(): Promise<{ script: string; style: string }> {
  const built = await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [react()],
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      target: 'es2022',
      lib: {
        entry: 'renderer/workspaces/study/ballot/standalone.tsx',
        formats: ['iife'],
        name: 'ballot',
      },
    },
  });
  const files = [built].flat().flatMap((result) => ('output' in result ? result.output : []));
  const script = files.flatMap((file) => (file.type === 'chunk' ? file.code : [])).join('');
  const style = files
    .flatMap((file) => (file.type === 'asset' ? String(file.source) : []))
    .join('');
  if (/<\/(script|style)|<!--/i.test(script + style))
    throw new Error('The ballot’s code holds text that would end its element in the page.');
  return { script, style };
}

/** Gives the renderer, as text, the code that it writes into a study's page for judges. */
export function ballot(): Plugin {
  return {
    name: 'ballot',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const { script, style } = await bundleBallot();
      const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}`;
      return Object.entries({ script, style, policy })
        .map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};`)
        .join('\n');
    },
  };
}
