export const ARTICLE = 'AD&D 1st edition and Dan Howard\'s "The long arm of the law" (Dragon #136, 1988)';

export const ARTICLE_AND_COMBAT = `${ARTICLE}, with combat figures from the core game (TSR) and OSRIC`;
