// What users hold from the first release of the workbench. These never change.

export const parcelOfVersion1 = {
  version: 1,
  top: "mud.rules",
  layer: "mud.rules",
  files: { "mud.rules": 'variant "Mud" amends "hill-fight/base.rules"\nchange melee_modifiers.wall to -1 was -2\n' },
  beneath: [{ path: "hill-fight/base.rules", title: "Hill Fight", stamp: "0000000000000000" }],
};

export const linkOfVersion1 =
  "#rules=H4sIAAAAAAACA22PTQ6CQAyFrzLpGlBczgGMG0_gGFOkMJPMD5kpEEO4u4NuDLGbtu9Lm_cWmCgmEzzIugAOA0hwY1vF0VKCAiy-KO60zmxdLj-ihAmjQc9CwXVsFQh05NuUV22sLTvTaz40mOh7oED5p0bfk3BkiR4utKYz2Uo1o7WCgyhrMWMS5Ul5WAtoyBOyBnlbYPgM_z9nf2zYUuaXzMV541lMjG4Ld9wVrPf1DWLwrD0FAQAA";

/** A record of the store `works`, in version 1 of the database `adjutant workbench`. */
export const storedOfVersion1 = {
  version: 1,
  id: "1x2y3z",
  revision: 4,
  title: "Stored long ago",
  saved: 1_800_000_000_000,
  top: "old.rules",
  layer: "old.rules",
  files: { "old.rules": 'ruleset "Stored long ago"\nvalue turns = 8\n' },
};
