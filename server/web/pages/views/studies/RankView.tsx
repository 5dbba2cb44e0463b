export function RankView(): null {
  return null;
}
