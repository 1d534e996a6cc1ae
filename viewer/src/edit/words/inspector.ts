export const inspector: Record<string, string> = {
  Properties: "属性",
  Back: "返回",
  None: "无",
  Reset: "重置",
  "Back to the default": "恢复默认值",
  "click the place": "请点击位置",
  "click the points": "请依次点击各点",
  "click it on the site": "请在场地中点选",
  Problems: "问题",
  "No problems found": "未发现问题",
};
