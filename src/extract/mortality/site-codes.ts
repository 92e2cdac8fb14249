import { isCommonSiteOfMetastasis, isIn, narrows } from './codes.ts';
import type { Neoplasm } from './draft.ts';
import type { Site, Tissue } from './term.ts';
import { IMPLIED_SITES, type Subtype } from './terms/subtypes.ts';

const NO_SITE = 'C80.9';

export function findSubtype(
  table: readonly Subtype[],
  { qualifiers }: Neoplasm,
): string | undefined {
  return table.find(([, ...needs]) => needs.every((word) => qualifiers.has(word)))?.[0];
}

/** The malignant code of each site at which this kind of neoplasm can have arisen. */
export function codeSites(neoplasm: Neoplasm): string[] {
  const { morphology, qualifiers } = neoplasm;
  const tissue = tissueOf(neoplasm);
  const organs = neoplasm.sites.filter(({ region }) => !region);
  const isRegional = organs.every(({ code }) => TISSUE_SITES.has(code));
  const sites = isRegional ? neoplasm.sites : organs;
  const codes = sites
    .map((site) => codeAt(site, tissue, neoplasm))
    .filter((code) => code !== undefined);
  const exact = codes.filter(
    (code, index) => codes.indexOf(code) === index && !codes.some((other) => narrows(other, code)),
  );
  if (exact.length > 0) return exact;
  if (morphology.code !== NO_SITE) return [morphology.code];
  if (qualifiers.has('unknownPrimary')) return ['C80.0'];
  return [findSubtype(IMPLIED_SITES, neoplasm) ?? NO_SITE];
}

/** Sites that name a tissue, which a region then places: "skin of the forearm". */
const TISSUE_SITES = new Map<string, Tissue>([
  ['C44.9', 'skin'],
  ['C41.9', 'bone'],
  ['C49.9', 'softTissue'],
]);

function tissueOf({ morphology, sites, qualifiers }: Neoplasm): Tissue {
  if (morphology.tissue !== 'any') return morphology.tissue;
  if (qualifiers.has('basalCell') || qualifiers.has('merkelCell')) return 'skin';
  return sites.map(({ code }) => TISSUE_SITES.get(code)).find(Boolean) ?? 'any';
}

/** Undefined where this kind of neoplasm does not arise, so that the site must be one it spread to. */
function codeAt(site: Site, tissue: Tissue, neoplasm: Neoplasm): string | undefined {
  const { code, region } = site;
  if (code === 'C77.9') return undefined;
  switch (tissue) {
    case 'skin':
      return skinCode(site) ?? (isCommonSiteOfMetastasis(code) ? undefined : code);
    case 'melanocyte':
      return (
        skinCode(site)?.replace('C44', 'C43') ??
        within(code, 'C01-C21 C30-C31 C51-C53 C60 C68.0 C69')
      );
    case 'softTissue':
      return region?.softTissue ?? sarcomaCode(code, neoplasm);
    case 'bone':
      return region?.bone ?? within(code, 'C40-C41');
    case 'nerve':
      return region?.softTissue.replace('C49', 'C47') ?? within(code, 'C72');
    case 'glia':
      return code === 'C41.2' ? 'C72.0' : within(code, 'C71 C72.0-C72.5 C75.3');
    case 'meninges':
      return lookUp(code, { 'C41.2 C70.1 C72.0': 'C70.1', 'C41.0 C70.0 C71': 'C70.0' });
    case 'mesothelium':
      return lookUp(code, {
        'C38.4': 'C45.0',
        'C48 C76.2': 'C45.1',
        'C38.0': 'C45.2',
        'C34 C62-C63': 'C45.7',
      });
    case 'kaposi':
      return lookUp(code, { C44: 'C46.0', C49: 'C46.1', C05: 'C46.2', 'C00-C39': 'C46.7' });
    case 'bileDuct':
      return within(code, 'C23 C24.0-C24.1');
    default:
      return carcinomaCode(site, neoplasm);
  }
}

function carcinomaCode(site: Site, neoplasm: Neoplasm): string | undefined {
  const { morphology, qualifiers } = neoplasm;
  const isSquamous = morphology.id === 'squamous-cell-carcinoma' || qualifiers.has('squamous');
  const isSurface = site.region && !/^(?:head|thorax|abdomen|pelvis|jaw)/.test(site.id);
  if (isSquamous && isSurface) return site.region.skin;
  const isTransitional =
    morphology.id === 'transitional-cell-carcinoma' || qualifiers.has('transitional');
  if (isTransitional && site.code === 'C64') return 'C65';
  // A carcinoma cannot start in bone, brain or marrow, though one "of the jaw" starts in the gum.
  const isCarcinoma =
    !morphology.general && morphology.behaviour === 'malignant' && !morphology.id.includes('germ');
  if (isCarcinoma && isIn(site.code, 'C41.0-C41.1')) {
    return site.code === 'C41.1' ? 'C03.1' : 'C03.0';
  }
  if (isCarcinoma && isIn(site.code, 'C40-C41 C96')) return undefined;
  const hasOwnSite = morphology.code !== NO_SITE && !narrows(site.code, morphology.code);
  const isSpread =
    hasOwnSite && morphology.behaviour === 'malignant' && isCommonSiteOfMetastasis(site.code);
  return isSpread && site.code !== morphology.code ? undefined : site.code;
}

function sarcomaCode(code: string, { morphology, qualifiers }: Neoplasm): string | undefined {
  const isSpread = qualifiers.has('metastatic') && isIn(code, 'C22 C34 C71');
  if (isSpread || code === 'C44.9') return undefined;
  if (code === 'C22.9') return morphology.id === 'angiosarcoma' ? 'C22.3' : 'C22.4';
  return code;
}

function skinCode({ code, region }: Site): string | undefined {
  return region?.skin ?? lookUp(code, { C00: 'C44.0', C50: 'C44.5', C44: 'C44.9' });
}

function within(code: string, ranges: string): string | undefined {
  return isIn(code, ranges) ? code : undefined;
}

function lookUp(code: string, table: Readonly<Record<string, string>>): string | undefined {
  return Object.entries(table).find(([ranges]) => isIn(code, ranges))?.[1];
}
