import { modelFilesOf, type ModelFiles } from '../extract/models.ts';

/** Loose, so that a misspelt name is refused and does not leave the shipped model in use. */
const MODEL_SETTING = /^\s*GLEANER_.*(?:MOD|TERM|MARGIN|SMOK|DEATH|NEOPL)/i;

/** For the commands that use no other setting, and so need not wait for the settings to load. */
export async function siteModelFiles(): Promise<ModelFiles> {
  if (!Object.keys(process.env).some((name) => MODEL_SETTING.test(name))) return {};
  const { loadSettings } = await import('../runtime/settings.ts');
  return modelFilesOf(loadSettings(process.env));
}
