import { type NodeProps, ViewportPortal } from '@xyflow/react';
import { EyeOff, Lock, Minus, Plus } from 'lucide-react';
import { memo, type ReactNode } from 'react';

import type { EdgeShape } from '#core/drawing/edges';
import { grouped } from '#core/wording';

import type { Command } from '../../commands/command';
import { ARGUMENT_COMMANDS } from './commands/arguments';
import { BORROWED_COMMANDS } from './commands/names';
import { SUBTREE_COMMANDS } from './commands/subtrees';
import type { CardNode, EdgeLook, NoteNode } from './flow';
import type { CardLook, HeadingLook, RowLook, SiteLook } from './looks';
import { type Marks, useMarks } from './marks';
import { NodeIcon } from './NodeIcon';
import { BreakpointDot, Reading } from './Reading';

/* These only draw. The graph handles every pointer event, finding its node by `data-site`. */

function wordOf(site: SiteLook, { isFound }: Marks): ReactNode {
  return (
    <>
      <NodeIcon {...site.icon} />
      <span className="word" data-found={isFound ?? false}>
        {site.word}
      </span>
      {site.hasOff && <EyeOff className="mark" aria-label="switched off" />}
      {site.hasLock && <Lock className="mark" aria-label="locked" />}
    </>
  );
}

function attributesOf(
  site: SiteLook,
  { selection, annotation }: Marks,
): Record<string, string | boolean | undefined> {
  return {
    role: 'treeitem',
    id: selection === undefined ? undefined : `site-${selection}`,
    'aria-label': site.label,
    'aria-selected': selection !== undefined,
    'data-site': site.id,
    'data-type': site.icon.type,
    'data-kind': site.kind,
    'data-tone': annotation?.tone,
    'data-inferred': site.isInferred || undefined,
    title: site.title,
  };
}

/** What the debugger and the lints have to show on a node. */
function tagsOf(site: SiteLook, { lint, breaks, annotation }: Marks): ReactNode {
  return (
    <>
      {lint && (
        <span
          className="lint"
          role="img"
          aria-label={lint.message}
          title={lint.message}
          data-severity={lint.severity}
        >
          {lint.severity === 'hint' ? 'i' : '!'}
        </span>
      )}
      {breaks && <BreakpointDot kinds={breaks} />}
      {annotation?.text && (site.kind !== 'literal' || annotation.detail) && (
        <Reading annotation={annotation} />
      )}
    </>
  );
}

const Pill = memo(function Pill({ site }: { readonly site: SiteLook }): ReactNode {
  const marks = useMarks(site.id);
  return (
    <span className="pill" data-leaf={site.pills.length === 0} {...attributesOf(site, marks)}>
      {site.port !== undefined && <span className="port-label">{site.port}</span>}
      {wordOf(site, marks)}
      {tagsOf(site, marks)}
      {pillsOf(site)}
    </span>
  );
});

function pillsOf({ pills }: SiteLook, isListed?: boolean): ReactNode {
  if (pills.length === 0) return null;
  return (
    <span className="pills" role="group" data-listed={isListed}>
      {pills.map((site) => (
        <Pill key={site.id} site={site} />
      ))}
    </span>
  );
}

const Band = memo(function Band({ row }: { readonly row: RowLook }): ReactNode {
  const { site, isListed, rowHeight, off } = row;
  const marks = useMarks(site.id);
  return (
    <div
      className="band"
      data-off={off}
      style={{ height: rowHeight }}
      {...attributesOf(site, marks)}
    >
      <div className="card-row">
        {wordOf(site, marks)}
        {!isListed && pillsOf(site)}
      </div>
      {isListed && pillsOf(site, true)}
      {tagsOf(site, marks)}
    </div>
  );
});

/** By the `data-act` of each button. */
const HEADING_COMMANDS: Record<HeadingLook['of'], Readonly<Record<string, Command>>> = {
  tree: {},
  define: { argument: ARGUMENT_COMMANDS.add },
  borrowed: BORROWED_COMMANDS,
  xml: { tab: SUBTREE_COMMANDS.inTab },
};

function Heading({ text, lender, of }: HeadingLook): ReactNode {
  return (
    <span className="card-heading">
      {text}
      {lender && <span className="card-lender">from {lender}</span>}
      {Object.entries(HEADING_COMMANDS[of]).map(([act, { label, icon: Icon }]) => (
        <button
          key={act}
          type="button"
          data-act={act}
          tabIndex={-1}
          aria-label={label}
          title={label}
        >
          {Icon && <Icon />}
        </button>
      ))}
    </span>
  );
}

const Card = memo(function Card({ card }: { readonly card: CardLook }): ReactNode {
  const { own, heading, hidden } = card;
  const { site } = own;
  const marks = useMarks(site.id);
  const opening = card.isSubtree ? 'Open in place' : 'Expand';
  return (
    <div
      className="card nopan"
      aria-expanded={hidden > 0 ? false : card.hasChildren || undefined}
      aria-description={card.isCase ? `Case: ${site.word}` : undefined}
      data-off={own.off}
      data-borrowed={card.isBorrowed}
      data-direction={card.direction}
      data-above-child={card.isAboveChild}
      {...attributesOf(site, marks)}
    >
      {heading && <Heading {...heading} />}
      {card.name && <p className="card-name">{card.name}</p>}
      {card.note && (
        <p className="card-note" title={card.note}>
          {card.noteLines.join('\n')}
        </p>
      )}
      {card.bands.length > 0 && (
        <div className="bands" role="group" aria-label="Decorators">
          {card.bands.map((row) => (
            <Band key={row.site.id} row={row} />
          ))}
        </div>
      )}
      <div className="card-row">
        {wordOf(site, marks)}
        {!own.isListed && pillsOf(site)}
        {card.takesMore && (
          <button
            type="button"
            className="card-add"
            data-act="add"
            tabIndex={-1}
            aria-label="Add a child"
            title="Add a child"
          >
            <Plus />
          </button>
        )}
      </div>
      {own.isListed && pillsOf(site, true)}
      {(hidden > 0 || card.hasChildren) && (
        <button
          type="button"
          className="card-collapse"
          data-act="collapse"
          data-collapsed={hidden > 0}
          data-problem={marks.behind?.hasProblem}
          data-breakpoint={marks.behind?.hasBreakpoint}
          aria-description={marks.behind?.text}
          tabIndex={-1}
          aria-label={hidden > 0 ? opening : 'Collapse'}
          title={hidden > 0 ? (marks.behind?.text ?? opening) : 'Collapse'}
        >
          {hidden > 0 ? `+${grouped(hidden)}` : <Minus />}
        </button>
      )}
      {tagsOf(site, marks)}
    </div>
  );
});

/** React Flow renders this again whenever the card moves. */
export function CardView({ data }: NodeProps<CardNode>): ReactNode {
  return <Card card={data.look} />;
}

export function NoteView({ data }: NodeProps<NoteNode>): ReactNode {
  return <p className="loose-note">{data.lines.join('\n')}</p>;
}

const Grip = memo(function Grip({
  id,
  grip,
  text,
  label,
  anchor,
  isRow,
}: Omit<EdgeShape, 'path'> & { readonly id: string }): ReactNode {
  return (
    <g className="slot-grip nopan" data-site={id}>
      <path d={grip} />
      {text && (
        <text x={label.x} y={label.y} textAnchor={anchor} data-row={isRow}>
          {text}
        </text>
      )}
    </g>
  );
});

const Edge = memo(function Edge({ edge }: { readonly edge: EdgeLook }): ReactNode {
  const {
    id,
    topId,
    off,
    corner,
    shape: { path, ...grip },
  } = edge;
  const { annotation } = useMarks(topId);
  return (
    <g
      className="slot-edge"
      transform={`translate(${corner.x} ${corner.y})`}
      data-off={off}
      data-tone={annotation?.tone}
    >
      <path d={path} />
      <Grip id={id} {...grip} />
    </g>
  );
});

/**
 * React Flow's own edges would each take a picture, and measure two handles, to find the ends that the
 * layout has given. An edge says nothing that its two cards do not, so a screen reader is not told of it.
 */
export function Edges({ edges }: { readonly edges: readonly EdgeLook[] }): ReactNode {
  return (
    <ViewportPortal>
      <svg className="slot-edges" aria-hidden>
        {edges.map((edge) => (
          <Edge key={edge.id} edge={edge} />
        ))}
      </svg>
    </ViewportPortal>
  );
}
