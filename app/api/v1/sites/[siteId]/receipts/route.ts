import { receiptEndpoints } from "@/lib/web/api/receipts";

export const GET = receiptEndpoints.listReceipts;
