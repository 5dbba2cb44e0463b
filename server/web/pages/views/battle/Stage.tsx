import type { JSX } from 'preact';
import type { BattleEvent, Side } from '../../api/battles';
import { count, number } from '../../format';
import type { Gauge, Unit } from '../../rulesets/ruleset';
import { Badge, Meter, type Tone } from '../../ui/feedback';
import { Portrait } from '../../ui/Portrait';
import { isUnit, type Units } from './narration';

function gaugeTone({ label, value, max }: Gauge): Tone {
  if (label !== 'HP') return label === 'MP' || label === 'Stamina' ? 'info' : 'plain';
  return value > max / 2 ? 'good' : value > max / 4 ? 'warn' : 'bad';
}

/** The number that pops up over a combatant. The log says the same in words. */
function Popup({ events }: { events: BattleEvent[] }): JSX.Element | null {
  const change = events.reduce(
    (sum, { type, damage, amount }) => sum + (type === 'hit' ? -Number(damage) : type === 'heal' ? Number(amount) : 0),
    0,
  );
  const missed = events.some(({ type }) => type === 'miss');
  if (!change && !missed) return null;
  return (
    <b class={`popup tone-${change > 0 ? 'good' : change < 0 ? 'bad' : 'plain'}`} aria-hidden="true">
      {change ? `${change > 0 ? '+' : '−'}${number(Math.abs(change))}` : 'Miss'}
    </b>
  );
}

interface UnitProps {
  unit: Unit;
  acting: boolean;
  /** What has just happened to it. */
  events: BattleEvent[];
  place: number;
}

function UnitCard({ unit, acting, events, place }: UnitProps): JSX.Element {
  const down = (unit.gauges[0]?.value ?? 0) <= 0;
  return (
    <li class="unit" data-acting={acting} data-down={down}>
      <Portrait name={unit.name} picture={unit.picture} />
      <b class="unit-name" title={unit.name}>
        {unit.name}
      </b>
      <div class="unit-gauges">
        {unit.gauges.map((gauge) => (
          <div key={gauge.label} class="gauge">
            <span class="muted">{gauge.term ?? gauge.label}</span>
            <span class="figures">
              {count(gauge.value)}
              {gauge.label === 'HP' && <span class="muted"> / {count(gauge.max)}</span>}
            </span>
            <Meter share={gauge.value / gauge.max} tone={gaugeTone(gauge)} />
          </div>
        ))}
      </div>
      <div class="unit-states">
        {down && <Badge tone="bad">Down</Badge>}
        {unit.states.map((state) => (
          <Badge key={state} tone="warn">
            {state}
          </Badge>
        ))}
      </div>
      <Popup key={place} events={events} />
    </li>
  );
}

interface Props {
  units: Units;
  events: BattleEvent[];
  /** The action under way. */
  action?: BattleEvent;
  /** What is happening, in a line between the sides. */
  caption: string;
  place: number;
}

const MOST_ACROSS = 6;

/** A side stands in one row, or in rows of equal length. */
function across(units: Unit[]): number {
  const present = units.filter(({ absent }) => !absent).length;
  return Math.max(3, Math.ceil(present / Math.ceil(present / MOST_ACROSS)) || 0);
}

export function Stage({ units, events, action, caption, place }: Props): JSX.Element {
  const line = (side: Side, label: string): JSX.Element => (
    <ul class={`units ${side}`} aria-label={label} style={{ '--across': `${across(units[side])}` }}>
      {units[side].map(
        (unit, index) =>
          !unit.absent && (
            <UnitCard
              key={index}
              unit={unit}
              place={place}
              acting={isUnit(action?.source, side, index)}
              events={events.filter(({ target }) => isUnit(target, side, index))}
            />
          ),
      )}
    </ul>
  );
  return (
    <div class="stage">
      {line('troop', 'Enemies')}
      <p class="caption clipped">{caption}</p>
      {line('party', 'Party')}
    </div>
  );
}
