// What `hdstats site` tells the plugins that only the browser edition loads.
export async function readSite(lab) {
  const { PageConfig } = await lab("@jupyterlab/coreutils");
  const site = JSON.parse(PageConfig.getOption("hdstatsSite"));
  return { ...site, start: new URL(site.start, PageConfig.getBaseUrl()).href };
}

export const folderOf = (path) => path.split("/").slice(0, -1).join("/");
