// A study's report, in the server's own words, tables and charts.
import './report.css';
import { useQuery, type UseQueryResult } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { get } from '../../api/client';
import type { Block, Cell, ReportParts } from '../../api/studies';
import { Chart } from '../../charts/Chart';
import { Failure, Message, Notice, Waiting } from '../../ui/feedback';
import { useShowMore } from '../../ui/ShowMore';
import { Table } from '../../ui/Table';

const PROSE_LETTERS = 32;
const FIRST_LINES = 8;

const useReport = (job: string): UseQueryResult<ReportParts> =>
  useQuery({
    queryKey: ['report', job],
    queryFn: () => get(`v1/jobs/${job}/result?format=blocks`),
    staleTime: Infinity,
  });

function CellText({ text, shade }: Cell): JSX.Element {
  if (shade === undefined) return <Message text={text} />;
  const colour = `color-mix(in srgb, var(${shade < 0.5 ? '--warn' : '--accent'}) ${Math.abs(shade - 0.5) * 44}%, transparent)`;
  return (
    <span class="shaded" style={{ background: colour }}>
      {text}
    </span>
  );
}

function Sheet({ rows: [titles = [], ...rows] }: { rows: Cell[][] }): JSX.Element {
  const columns = titles.map(({ text, numeric }, index) => ({
    title: text,
    class: numeric
      ? 'numeric'
      : rows.some((row) => (row[index]?.text.length ?? 0) > PROSE_LETTERS)
        ? 'prose'
        : undefined,
    cell: (row: Cell[]) => row[index] && <CellText {...row[index]} />,
  }));
  return <Table label={titles.map(({ text }) => text).join(', ')} rows={rows} columns={columns} />;
}

function Piece({ block }: { block: Block }): JSX.Element | null {
  switch (block.type) {
    case 'title':
      return null;
    case 'table':
      return <Sheet rows={block.rows} />;
    case 'chart':
      return <Chart spec={block.chart} />;
    case 'heading':
      return <h3>{block.text}</h3>;
    case 'warning':
      return (
        <Notice tone="warn">
          <Message text={block.text} />
        </Notice>
      );
    default:
      return (
        <p class={`report-${block.type}`}>
          <Message text={block.text} />
        </p>
      );
  }
}

function Lines({ blocks }: { blocks: Block[] }): JSX.Element {
  const [shown, more] = useShowMore(blocks, FIRST_LINES);
  return (
    <>
      {shown.map((block, index) => (
        <Piece key={index} block={block} />
      ))}
      {more}
    </>
  );
}

/** The lines of a list stay together, so that a long list can be cut short. */
function gather(blocks: Block[]): Block[][] {
  const groups: Block[][] = [];
  for (const block of blocks) {
    const last = groups.at(-1);
    if (block.type === 'log' && last?.[0]?.type === 'log') last.push(block);
    else groups.push([block]);
  }
  return groups;
}

export function Blocks({ blocks }: { blocks: Block[] }): JSX.Element {
  return (
    <div class="stack tight report">
      {gather(blocks).map((group, index) => (
        <Lines key={index} blocks={group} />
      ))}
    </div>
  );
}

export function Folded({ title, blocks }: { title: string; blocks: Block[] }): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (!blocks.length) return null;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && <Blocks blocks={blocks} />}
    </details>
  );
}

/** A report's start, with all that follows its first tables folded away. */
export function Abridged({ blocks, tables }: { blocks: Block[]; tables: number }): JSX.Element {
  const last = blocks.filter(({ type }) => type === 'table')[tables - 1];
  const end = last ? blocks.indexOf(last) + 1 : blocks.length;
  return (
    <>
      <Blocks blocks={blocks.slice(0, end)} />
      <Folded title="More figures" blocks={blocks.slice(end)} />
    </>
  );
}

interface Props {
  job: string;
  /** Shows the answer in another way. */
  children?: (answer: Block[]) => JSX.Element;
}

export function Report({ job, children = (answer) => <Blocks blocks={answer} /> }: Props): JSX.Element {
  const { data, error, refetch } = useReport(job);
  if (error) return <Failure error={error} onRetry={refetch} />;
  if (!data) return <Waiting>Writing the report…</Waiting>;
  return (
    <div key={job} class="stack tight">
      {children(data.answer)}
      <Folded title="What fray noticed in these battles" blocks={data.findings} />
      <Folded title="How this was played" blocks={data.opening} />
    </div>
  );
}
