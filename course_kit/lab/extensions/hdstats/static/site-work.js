export default async () => ({id: "hdstats:site-work", autoStart: true, activate() {}});
