import { KEYWORDS } from '#core/language/forms';
import { WORLDS } from '#core/worlds/registry';

import { type Theme, token } from '../../shell/theme';
import { LANGUAGE, monaco } from './monaco';

const FUNCTIONS = WORLDS.flatMap(({ vocabulary }) => vocabulary.functions);
const TYPES = [...new Set(FUNCTIONS.map(({ type }) => type))];

export function registerColouring(): void {
  monaco.languages.setLanguageConfiguration(LANGUAGE, {
    comments: { lineComment: ';' },
    brackets: [['(', ')']],
    autoClosingPairs: [
      { open: '(', close: ')', notIn: ['comment', 'string'] },
      { open: '"', close: '"', notIn: ['comment'] },
    ],
    wordPattern: /[^\s();"]+/g,
  });
  const namesOf = (type: string): string[] =>
    FUNCTIONS.filter((fn) => fn.type === type).map(({ name }) => name);
  monaco.languages.setMonarchTokensProvider(LANGUAGE, {
    ignoreCase: true,
    keywords: KEYWORDS,
    ...Object.fromEntries(TYPES.map((type) => [`${type}s`, namesOf(type)])),
    tokenizer: {
      root: [
        [/;.*/, 'comment'],
        [/"[^"]*"?/, 'string'],
        [/[()]/, 'bracket'],
        [
          /[^\s();"]+/,
          {
            cases: {
              'true|false': 'condition',
              '[+-]?\\.?\\d.*': 'number',
              '\\?': 'hole',
              '@keywords': 'keyword',
              ...Object.fromEntries(TYPES.map((type) => [`@${type}s`, type])),
              '@default': 'name',
            },
          },
        ],
      ],
    },
  });
}

export function applyTheme(theme: Theme): void {
  monaco.editor.defineTheme('espalier', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      { token: '', foreground: token('text') },
      { token: 'comment', foreground: token('text-faint') },
      { token: 'bracket', foreground: token('text-faint') },
      { token: 'string', foreground: token('accent') },
      { token: 'keyword', foreground: token('text-soft'), fontStyle: 'bold' },
      { token: 'hole', foreground: token('warning'), fontStyle: 'bold' },
      ...TYPES.map((type) => ({ token: type, foreground: token(`type-${type}`) || token('text') })),
    ],
    colors: {
      'editor.background': token('panel'),
      'editor.foreground': token('text'),
      'editor.lineHighlightBackground': token('hover'),
      'editor.lineHighlightBorder': '#00000000',
      'editorLineNumber.foreground': token('line-strong'),
      'editorLineNumber.activeForeground': token('text-soft'),
      'editorIndentGuide.background1': token('line'),
      'editorWidget.background': token('raised'),
      'editorWidget.border': token('line'),
      'editorError.foreground': token('danger'),
      'editorWarning.foreground': token('warning'),
      'scrollbar.shadow': '#00000000',
      focusBorder: token('accent'),
    },
  });
  monaco.editor.setTheme('espalier');
}
