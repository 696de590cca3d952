export { CardLayout as default } from "@/components/admin/card";
