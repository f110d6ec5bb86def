// Graphviz's layouts, which are a download of their own since few positions need one.
export { instance } from "@viz-js/viz";
