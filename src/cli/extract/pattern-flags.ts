/**
 * For `tuneEngine`: compiles each new pattern once, as `--no-regexp-tier-up` does. Under that flag,
 * V8 crashes on a pattern that it had already interpreted, so these replace it.
 */
export const COMPILE_NEW_PATTERNS = ['--regexp-tier-up', '--regexp-tier-up-ticks=0'];
