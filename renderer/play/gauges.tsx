import type { ReactNode } from 'react';

interface TallyProps {
  readonly label: string;
  readonly value: number;
}

export function Tally({ label, value }: TallyProps): ReactNode {
  return (
    <p className="play-tally">
      <span className="soft">{label}</span> <b className="figure">{value}</b>
    </p>
  );
}

interface GaugeProps extends TallyProps {
  readonly most: number;
  readonly ink: 'medikit' | 'shield';
}

export function Gauge({ label, value, most, ink }: GaugeProps): ReactNode {
  return (
    <p className="gauge">
      <span className="soft">{label}</span>
      <span className="life">
        <span style={{ width: `${(100 * value) / most}%`, background: `var(--map-${ink})` }} />
      </span>
      <b className="figure right">{Math.max(0, value)}</b>
    </p>
  );
}
