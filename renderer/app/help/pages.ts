/* The manual comes with the window, so it needs no network. It is loaded when it is first opened. */

const named = (files: Record<string, string>): Map<string, string> =>
  new Map(
    Object.entries(files).map(([path, value]) => [path.replace('../../../docs/', ''), value]),
  );

export const PAGES = named(
  import.meta.glob<string>('../../../docs/*.md', { query: '?raw', import: 'default', eager: true }),
);

/** The address of each picture, by the path that the pages give it. */
export const IMAGES = named(
  import.meta.glob<string>('../../../docs/images/*.png', {
    query: '?url',
    import: 'default',
    eager: true,
  }),
);

/** A page, or a section of one. */
export interface Spot {
  readonly page: string;
  readonly anchor?: string;
  readonly heading?: string;
}

export const HOME: Spot = { page: 'README.md' };

/** As GitHub makes them, since the pages' links are written for it. */
export function anchorOf(heading: string): string {
  return heading
    .trim()
    .toLowerCase()
    .replaceAll(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-');
}

export function titleOf(page: string): string {
  return /^# (.*)/m.exec(PAGES.get(page) ?? '')?.[1]?.replaceAll('`', '') ?? page;
}

/** Where a link on a page leads, if that is within the manual. */
export function spotAt(href: string, from: string): Spot | undefined {
  const [path, anchor] = href.split('#');
  const page = path || from;
  return PAGES.has(page) ? { page, anchor } : undefined;
}

const MOST_FOUND = 60;

/** The sections that have all of some words, with those that are named for them first. With no words, every page. */
export function spotsWith(typed: string): Spot[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) {
    const listed = Array.from(
      PAGES.get(HOME.page)?.matchAll(/\]\(([\w-]+\.md)/g) ?? [],
      ([, page = '']) => page,
    );
    return Array.from(new Set([HOME.page, ...listed, ...PAGES.keys()]), (page) => ({ page }));
  }
  const hasAll = (text: string): boolean =>
    words.every((word) => text.toLowerCase().includes(word));
  const sections = [...PAGES].flatMap(([page, text]) =>
    text
      .split(/^(?=#{2,3} )/m)
      .filter(hasAll)
      .map((section) => {
        const heading = /^#{2,3} (.*)/.exec(section)?.[1]?.replaceAll('`', '');
        return { page, heading, anchor: heading && anchorOf(heading) };
      }),
  );
  const isNamed = ({ page, heading }: Spot): number => Number(hasAll(heading ?? titleOf(page)));
  return sections.toSorted((a, b) => isNamed(b) - isNamed(a)).slice(0, MOST_FOUND);
}
