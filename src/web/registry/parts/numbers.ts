export function formatWhole(count: number): string {
  return count.toLocaleString('en-US');
}

export function formatPercent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}
