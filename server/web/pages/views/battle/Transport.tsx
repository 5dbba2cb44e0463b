import { Bot, Gamepad2, Pause, Play, SkipBack, StepForward, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/fields';
import { isDecision, type Playback } from './playback';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16].map((speed) => ({ value: `${speed}`, text: `${speed}×` }));

/** With `realTime`, the battle goes on while the designer plays. */
export function Transport({ playback, realTime }: { playback: Playback; realTime: boolean }): JSX.Element {
  const { place, beats, beat, playing, manual, speed } = playback;
  const waits = manual.value && !realTime && isDecision(beat.value);
  const ended = Boolean(beat.value?.state.outcome);
  return (
    <div class="row wraps" role="group" aria-label="Playback">
      <Button icon={SkipBack} label="Back to the start" disabled={!place.value} onClick={() => playback.seek(0)} />
      <Button icon={Undo2} label="Back one decision" disabled={!place.value} onClick={() => playback.back()} />
      <Button
        kind="primary"
        icon={playing.value ? Pause : Play}
        label={playing.value ? 'Pause' : 'Play'}
        disabled={waits}
        onClick={() => (playing.value ? playback.pause() : playback.play())}
      />
      <Button icon={StepForward} label="Step" disabled={waits || ended} onClick={() => playback.step()} />
      <Select
        label="Speed"
        value={`${speed.value}`}
        choices={SPEEDS}
        onChange={(value) => (speed.value = Number(value))}
      />
      <input
        class="timeline"
        type="range"
        aria-label="Place in the battle"
        max={beats.value.length - 1}
        value={place.value}
        style={{ '--to': `${place.value / (beats.value.length - 1) || 0}` }}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
      <Button
        icon={manual.value ? Bot : Gamepad2}
        onClick={() => (manual.value ? playback.handBack() : playback.takeOver())}
      >
        {manual.value ? 'Hand back' : 'Take over'}
      </Button>
    </div>
  );
}
