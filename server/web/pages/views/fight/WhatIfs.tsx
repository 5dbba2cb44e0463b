import { Target, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Finding, Row } from '../../api/games';
import type { SkillUse } from '../../api/studies';
import { count, sentence } from '../../format';
import type { Foe, Knob } from '../../rulesets/ruleset';
import { useGame } from '../../state/game';
import { amend, change, readJson, route, writeJson } from '../../state/route';
import type { Scenario, WhatIfs as Edits } from '../../state/scenario';
import { Button } from '../../ui/Button';
import { Message, Notice } from '../../ui/feedback';
import { NumberInput, Segments } from '../../ui/fields';
import { Card } from '../../ui/layout';
import { Portrait } from '../../ui/Portrait';

const TYPING_MS = 400;

/** The URL's what-ifs, with one value changed. */
export function withValue(knob: Knob<number | string>, value: number | string): string | undefined {
  const { [knob.path]: _old, ...others } = readJson<Edits>(route.peek().params.set) ?? {};
  return writeJson(value === knob.original ? others : { ...others, [knob.path]: value });
}

function Slider({ knob, value }: { knob: Knob; value: number }): JSX.Element {
  const { label, original, min = 0, path } = knob;
  const set = (next: number): void => amend({ set: withValue(knob, next) }, true);
  // The end stays where it is while the thumb is dragged back from a value that was typed.
  const end = useRef(0);
  end.current = Math.max(end.current, original * 3, value, 10);
  const step = 10 ** Math.max(0, Math.floor(Math.log10(end.current)) - 2);
  return (
    <div class="knob" data-changed={value !== original}>
      <span class="knob-name">
        {label}
        {value !== original && <span class="muted small figures">was {count(original)}</span>}
      </span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={`${value}`}
        min={0}
        max={end.current}
        step={step}
        value={value}
        style={{ '--from': `${original / end.current}`, '--to': `${value / end.current}` }}
        onInput={(event) => set(Math.max(min, event.currentTarget.valueAsNumber))}
      />
      <NumberInput label={`${label}, exactly`} value={value} min={min} max={1e9} onChange={set} />
      <Button
        small
        kind="quiet"
        icon={Target}
        label={`Find the ${label} for a win rate`}
        onClick={() => change({ solve: path })}
      />
    </div>
  );
}

function Formula({ knob, value, fault }: { knob: Knob<string>; value: string; fault?: Finding }): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const changed = value !== knob.original;

  function finish(): void {
    if (draft !== undefined) amend({ set: withValue(knob, draft) });
    setDraft(undefined);
  }

  // Half a formula is no formula, so the answer waits for a pause in the typing.
  useEffect(() => {
    const timer = setTimeout(finish, TYPING_MS);
    return () => clearTimeout(timer);
  }, [draft]); // eslint-disable-line react-hooks/exhaustive-deps -- only typing starts the wait

  return (
    <>
      <label class="formula" data-changed={changed}>
        <span class="knob-name clipped">{knob.label}</span>
        <input
          aria-label={`Formula of ${knob.label}`}
          spellcheck={false}
          value={draft ?? value}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onBlur={finish}
        />
        {changed && <code class="muted">was {knob.original}</code>}
      </label>
      {changed && fault && (
        <Notice tone="warn">
          <Message text={sentence(fault.message)} />
        </Notice>
      )}
    </>
  );
}

function Enemy({ foe, set }: { foe: Foe; set: Edits }): JSX.Element {
  return (
    <div class="stack tight" role="group" aria-label={foe.name}>
      <div class="row">
        <Portrait name={foe.name} picture={foe.picture} />
        <h3 class="grow clipped">
          {foe.name}
          {foe.count > 1 && <span class="muted"> ×{foe.count}</span>}
        </h3>
      </div>
      <div>
        {foe.knobs.map((knob) => (
          <Slider key={knob.path} knob={knob} value={Number(set[knob.path] ?? knob.original)} />
        ))}
      </div>
    </div>
  );
}

interface Props {
  scenario: Scenario;
  troop: Row;
  /** The skills that the fight's battles use. */
  used?: SkillUse[];
  /** What the battles with the changes noticed. */
  notices?: Finding[];
}

export function WhatIfs({ scenario: { set }, troop, used = [], notices = [] }: Props): JSX.Element {
  const game = useGame();
  // The toughest first, which is the boss.
  const foes = game.rules
    .foes(game, troop.id)
    .sort((a, b) => (b.knobs[0]?.original ?? 0) - (a.knobs[0]?.original ?? 0));
  const skills = [
    ...foes.flatMap((foe) => foe.skills),
    ...used.filter(({ table }) => table === 'skills').map(({ id }) => id),
  ];
  const formulas = [...new Set(skills)].flatMap((id) => game.rules.formula?.(game, id) ?? []);
  const faultOf = ({ path }: Knob<string>): Finding | undefined =>
    notices.find(({ level, table, id }) => level === 'mistake' && path.startsWith(`${table}.${id}.`));
  const mark = (knobs: Knob<unknown>[]): string => (knobs.some(({ path }) => path in set) ? ' •' : '');
  const tabs = [
    ...foes.map(({ name, knobs }, index) => ({ value: `${index}`, text: name + mark(knobs) })),
    ...(formulas.length ? [{ value: 'formulas', text: `Formulas${mark(formulas)}` }] : []),
  ];
  const tab = (tabs.find(({ value }) => value === route.value.params.tab) ?? tabs[0])?.value ?? '';
  const foe = foes[Number(tab)];
  const undo = Object.keys(set).length > 0 && (
    <Button small kind="quiet" icon={Undo2} onClick={() => change({ set: undefined })}>
      Undo all
    </Button>
  );

  return (
    <Card title="What if…" lead="Your project is never changed." actions={undo}>
      {tabs.length > 1 && (
        <Segments label="What to change" value={tab} choices={tabs} onChange={(value) => amend({ tab: value })} />
      )}
      {foe && <Enemy foe={foe} set={set} />}
      {foe && (
        <p class="muted small hint">
          Drag a stat, or press <Target aria-label="its target" /> to find the value for a win rate.
        </p>
      )}
      {tab === 'formulas' && (
        <div class="stack tight">
          {formulas.map((knob) => (
            <Formula key={knob.path} knob={knob} value={`${set[knob.path] ?? knob.original}`} fault={faultOf(knob)} />
          ))}
        </div>
      )}
    </Card>
  );
}
