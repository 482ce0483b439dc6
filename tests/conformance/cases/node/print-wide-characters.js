console.log(['一', '二二', 'three', '四', '😀', 'e\u0301', '일곱', 'ｆｕｌｌ', '九', '十']);
console.table([{ 名前: '太郎', mood: '😀' }, { 名前: 'Ann', mood: 'ok' }]);
