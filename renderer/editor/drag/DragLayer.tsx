import type { CSSProperties, ReactNode } from 'react';

import { ChoiceIcon, NodeIcon } from '../NodeIcon';
import { type Drag, useDrag } from './drag';
import { nameOfCargo, typeOfCargo } from './drop';
import './drag.css';

const LINE = 3;
const CLEARANCE = 4;
const WIDEST_LABEL = 300;

/** A ring round the node, or a line in the gap beside it. */
function markerBox({ box, zone, stacked }: NonNullable<Drag['over']>): CSSProperties {
  const { left, top, right, bottom, width, height } = box;
  if (zone === 'middle') return { left, top, width, height };
  const across = (start: number, end: number): number =>
    (zone === 'before' ? start - CLEARANCE : end + CLEARANCE) - LINE / 2;
  return stacked
    ? { left, width, top: across(top, bottom), height: LINE }
    : { top, height, left: across(left, right), width: LINE };
}

/** Shows what is being dragged, and what letting go would do. */
export function DragLayer(): ReactNode {
  const drag = useDrag((state) => state.drag);
  if (!drag) return null;
  const { cargo, pointer, over } = drag;
  return (
    <div className="drag-layer" data-refused={over !== undefined && !over.change}>
      {over && <div className="drop-marker" data-zone={over.zone} style={markerBox(over)} />}
      <div
        className="floating drag-label"
        role="status"
        style={{
          left: Math.min(pointer.x + 14, innerWidth - WIDEST_LABEL),
          top: pointer.y + 16,
          maxWidth: WIDEST_LABEL,
        }}
      >
        <span className="row">
          {'choice' in cargo ? (
            <ChoiceIcon choice={cargo.choice} />
          ) : (
            <NodeIcon
              type={typeOfCargo(cargo)}
              name={cargo.site.node.kind === 'reference' ? cargo.site.node.to : nameOfCargo(cargo)}
            />
          )}
          {nameOfCargo(cargo)}
        </span>
        {over && <p>{over.words}</p>}
      </div>
    </div>
  );
}
