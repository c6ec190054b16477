import { type NameTypes, nameTypesOf, tokensOf } from '#core/language/assist/colours';
import { isXml } from '#core/language/checking/document';
import { type TypeName, UNTYPED } from '#core/language/vocabulary/vocabulary';
import { type LineState, nodeTypesOf, xmlTokensOf } from '#core/language/xml/assist/colours';
import { VOCABULARIES } from '#core/worlds/registry';

import type { OpenDocument } from '../../state/documents/document';
import { type Theme, token } from '../../ui/theme';
import { LANGUAGE, monaco, XML_LANGUAGE } from './monaco';

const STATELESS: monaco.languages.IState = { clone: () => STATELESS, equals: () => true };

let current: { readonly key: string; readonly provider: monaco.IDisposable } | undefined;

function providerFor(names: NameTypes): monaco.languages.TokensProvider {
  return {
    getInitialState: () => STATELESS,
    tokenize: (line) => ({
      endState: STATELESS,
      tokens: tokensOf(line, names).map(({ start, role, declared }) => ({
        startIndex: start,
        scopes: declared ? `${role}.declared` : role,
      })),
    }),
  };
}

class XmlState implements monaco.languages.IState {
  constructor(readonly within: LineState) {}

  clone(): XmlState {
    return this;
  }

  equals(other: XmlState): boolean {
    return other.within === this.within;
  }
}

function xmlProviderFor(types: ReadonlyMap<string, TypeName>): monaco.languages.TokensProvider {
  return {
    getInitialState: () => new XmlState('text'),
    tokenize(line, { within }: XmlState) {
      const { tokens, state } = xmlTokensOf(line, within, types);
      return {
        endState: new XmlState(state),
        tokens: tokens.map(({ start, role }) => ({ startIndex: start, scopes: role })),
      };
    },
  };
}

/**
 * Colours by the names of the document on screen. Monaco's semantic tokens would come a moment after
 * each key and flicker, so the tokeniser itself is replaced whenever a name or its type changes.
 */
export function colourBy({ parsed, shown }: Pick<OpenDocument, 'parsed' | 'shown'>): void {
  if (isXml(parsed)) replaceProvider(XML_LANGUAGE, nodeTypesOf(shown), xmlProviderFor);
  else replaceProvider(LANGUAGE, nameTypesOf(parsed, shown), providerFor);
}

function replaceProvider<Names extends Iterable<unknown>>(
  language: string,
  names: Names,
  make: (names: Names) => monaco.languages.TokensProvider,
): void {
  const key = JSON.stringify([language, ...names]);
  if (key === current?.key) return;
  const replaced = current?.provider;
  current = { key, provider: monaco.languages.setTokensProvider(language, make(names)) };
  replaced?.dispose();
}

const TYPES = [...new Set(VOCABULARIES.flatMap(({ types }) => types)), UNTYPED, 'script'];

/** Monaco's colours, under the token of the app that each takes. */
const COLOURS: Readonly<Record<string, readonly string[]>> = {
  panel: ['editor.background', 'input.background'],
  raised: [
    'editorWidget.background',
    'editorHoverWidget.statusBarBackground',
    'editorMarkerNavigation.background',
  ],
  hover: [
    'editor.lineHighlightBackground',
    'editor.foldBackground',
    'list.hoverBackground',
    'toolbar.hoverBackground',
  ],
  line: [
    'editorIndentGuide.background1',
    'editorWidget.border',
    'editorHoverWidget.border',
    'editorSuggestWidget.border',
    'input.border',
    'widget.border',
  ],
  'line-strong': [
    'editorLineNumber.foreground',
    'editorIndentGuide.activeBackground1',
    'editorBracketMatch.border',
    'inputValidation.infoBorder',
  ],
  text: [
    'foreground',
    'editor.foreground',
    'editorWidget.foreground',
    'editorSuggestWidget.selectedForeground',
    'editorActionList.focusForeground',
    'input.foreground',
    'list.activeSelectionForeground',
    'quickInputList.focusForeground',
  ],
  'text-soft': ['editorLineNumber.activeForeground', 'descriptionForeground', 'icon.foreground'],
  'text-faint': ['editorHint.foreground'],
  accent: [
    'focusBorder',
    'textLink.foreground',
    'textLink.activeForeground',
    'list.highlightForeground',
    'list.focusHighlightForeground',
    'editorLightBulbAutoFix.foreground',
    'inputOption.activeBorder',
    'progressBar.background',
  ],
  'accent-wash': [
    'editorSuggestWidget.selectedBackground',
    'editorActionList.focusBackground',
    'editor.snippetTabstopHighlightBackground',
    'editorBracketMatch.background',
    'inputOption.activeBackground',
    'list.activeSelectionBackground',
    'quickInputList.focusBackground',
  ],
  danger: ['editorError.foreground', 'errorForeground'],
  warning: ['editorWarning.foreground', 'editorLightBulb.foreground'],
};

const CLEAR = '#00000000';

export function applyTheme(theme: Theme): void {
  const colours = Object.entries(COLOURS).flatMap(([name, keys]) =>
    keys.map((key) => [key, token(name)] as const),
  );
  monaco.editor.defineTheme('espalier', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      { token: '', foreground: token('text') },
      { token: 'comment', foreground: token('text-faint') },
      { token: 'bracket', foreground: token('text-faint') },
      { token: 'string', foreground: token('type-text') },
      { token: 'port', foreground: token('text-soft') },
      { token: 'keyword', foreground: token('text-soft'), fontStyle: 'bold' },
      { token: 'hole', foreground: token('warning'), fontStyle: 'bold' },
      ...TYPES.flatMap((type) => [
        { token: type, foreground: token(`type-${type}`) || token('text') },
        { token: `${type}.declared`, fontStyle: 'italic' },
      ]),
      // Tasks are a tree's frame, and their colour is too quiet to show that alone.
      { token: 'task', fontStyle: 'bold' },
      { token: 'task.declared', fontStyle: 'bold italic' },
    ],
    colors: {
      ...Object.fromEntries(colours),
      'editor.selectionBackground': `${token('accent')}40`,
      'editor.inactiveSelectionBackground': `${token('accent')}26`,
      'editor.lineHighlightBorder': CLEAR,
      'scrollbar.shadow': CLEAR,
    },
  });
  monaco.editor.setTheme('espalier');
}
