import { ArrowLeft, House, X } from 'lucide-react';
import Markdown from 'markdown-to-jsx';
import { type ComponentProps, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';

import { Button, IconButton } from '../../ui/Button';
import { DialogFrame } from '../../ui/dialogs';
import { attempt, tell } from '../../ui/toasts';
import { anchorOf, HOME, IMAGES, PAGES, type Spot, spotAt, spotsWith, titleOf } from './pages';
import './manual.css';

function Image({ src = '', alt }: ComponentProps<'img'>): ReactNode {
  return <img src={IMAGES.get(src)} alt={alt} />;
}

/** The window opens no other page, so a link that leads out of the manual is copied instead. */
async function copyLink(href: string): Promise<void> {
  await navigator.clipboard.writeText(href);
  tell(`${href} is outside the manual. Its address is on the clipboard.`);
}

export function Manual({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [trail, setTrail] = useState<readonly Spot[]>([HOME]);
  const [words, setWords] = useState('');
  const spot = trail.at(-1) ?? HOME;
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    const heading =
      spot.anchor && article.current?.querySelector(`[id="${CSS.escape(spot.anchor)}"]`);
    if (heading) heading.scrollIntoView();
    else article.current?.scrollTo(0, 0);
  }, [spot]);

  const content = useMemo(() => {
    const Link = ({ href = '', children }: ComponentProps<'a'>): ReactNode => (
      <a
        href={href}
        onClick={(event) => {
          event.preventDefault();
          const target = spotAt(href, spot.page);
          if (target) setTrail((before) => [...before, target]);
          else attempt(() => copyLink(href));
        }}
      >
        {children}
      </a>
    );
    const options = {
      disableParsingRawHTML: true,
      slugify: anchorOf,
      overrides: { a: Link, img: Image },
    };
    return <Markdown options={options}>{PAGES.get(spot.page) ?? ''}</Markdown>;
  }, [spot.page]);
  const found = useMemo(() => spotsWith(words), [words]);

  return (
    <DialogFrame title="The manual" shape="full">
      <div className="manual">
        <nav className="column" aria-label="Pages">
          <div className="row">
            <input
              className="input grow"
              type="search"
              aria-label="Search the manual"
              placeholder="Search"
              value={words}
              onChange={({ target }) => setWords(target.value)}
            />
            <IconButton
              icon={ArrowLeft}
              label="Back"
              blocked={trail.length > 1 ? undefined : 'This is the first page that you opened.'}
              onClick={() => setTrail(trail.slice(0, -1))}
            />
            <IconButton
              icon={House}
              label="Contents"
              onClick={() => setTrail([...trail, { ...HOME }])}
            />
          </div>
          <div className="scroll grow">
            {found.map((each) => (
              <button
                key={`${each.page}#${each.anchor}`}
                type="button"
                aria-current={
                  each.page === spot.page && (!each.anchor || each.anchor === spot.anchor)
                    ? 'page'
                    : undefined
                }
                onClick={() => setTrail([...trail, each])}
              >
                {titleOf(each.page)}
                {each.heading && <span className="soft"> › {each.heading}</span>}
              </button>
            ))}
            {found.length === 0 && <p className="faint">No section has all of those words.</p>}
          </div>
        </nav>
        <article ref={article} className="scroll" tabIndex={0} aria-label={titleOf(spot.page)}>
          {content}
        </article>
      </div>
      <div className="dialog-buttons">
        <Button icon={X} label="Close" onClick={onClose} />
      </div>
    </DialogFrame>
  );
}
