BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
CREATE TABLE chat (
	table_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	name TEXT, 
	seat INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "chat" VALUES('140d9b98d73f9c9f',1,'Good luck, Zoë ♠','Ben',1);
INSERT INTO "chat" VALUES('6d5d8d8431571ab9',2,'Good luck, Zoë ♠','Ben',1);
CREATE TABLE checkpoints (
	table_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	seal TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE TABLE events (
	table_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	parts JSON NOT NULL, 
	by_bot BOOLEAN NOT NULL, 
	at FLOAT NOT NULL, 
	seat INTEGER, 
	time BIGINT, 
	click TEXT, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('140d9b98d73f9c9f',0,'answer','["draw"]',0,1.79875906361216616633e+09,0,NULL,'d0460e1dd337');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',1,'answer','["draw"]',0,1.79875906372252297401e+09,0,NULL,'337958fc3efc');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',2,'answer','["draw"]',0,1.79875906383144617073e+09,0,NULL,'2d3ab06e2d2b');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',3,'answer','["draw"]',0,1.79875906394002175328e+09,0,NULL,'5b09f4ecfd0b');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',4,'answer','["draw"]',0,1.79875906404782557484e+09,0,NULL,'1453d613b487');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',5,'answer','["pass"]',0,1.79875906415580987928e+09,0,NULL,'58990efef78d');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',6,'answer','[{"card": "3\u2660", "copy": 1}]',0,1.79875906426795268062e+09,1,NULL,'35c10d8b8874');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',7,'answer','["draw"]',0,1.79875906437552571292e+09,0,NULL,'434a04b237e9');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',8,'answer','[{"card": "3\u2666", "copy": 1}]',0,1.79875906448220491407e+09,0,NULL,'d52e10e2290a');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',9,'answer','["draw"]',0,1.79875906459000825879e+09,1,NULL,'19a036cf5561');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',10,'answer','["draw"]',0,1.79875906469731426237e+09,1,NULL,'a0040dc0481d');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',11,'answer','[{"card": "3\u2665", "copy": 1}]',0,1.79875906480575275419e+09,1,NULL,'7cff6294c1fb');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',12,'answer','["draw"]',0,1.79875906491346883777e+09,0,NULL,'e3fcd3a00174');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',13,'answer','[{"card": "3\u2663", "copy": 1}]',0,1.79875906502237796784e+09,0,NULL,'bcd41c81a6ca');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',14,'answer','["draw"]',0,1.79875906513586497313e+09,1,NULL,'752cf0e74894');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',15,'answer','["draw"]',0,1.79875906524364638332e+09,1,NULL,'f0c38118840e');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',16,'answer','["draw"]',0,1.79875906535317349431e+09,1,NULL,'fe72d2b8d6ae');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',17,'answer','[{"card": "4\u2663", "copy": 1}]',0,1.79875906546268916124e+09,1,NULL,'b7f117ffa957');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',18,'answer','[{"card": "5\u2663", "copy": 1}]',0,1.79875906557118344307e+09,0,NULL,'2080403bc87a');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',19,'answer','["draw"]',0,1.79875906567955374712e+09,1,NULL,'e362508cc099');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',20,'answer','[{"card": "9\u2663", "copy": 1}]',0,1.79875906578719687461e+09,1,NULL,'ce939046c3b3');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',21,'answer','[{"card": "J\u2663", "copy": 1}]',0,1.79875906589638018609e+09,0,NULL,'35f798c53f00');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',22,'answer','["draw"]',0,1.79875906600516867637e+09,1,NULL,'e45093b7ce85');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',23,'answer','[{"card": "8\u2660", "copy": 1}]',0,1.79875906611373758314e+09,1,NULL,'2d24f25fc0e0');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',24,'answer','["spades"]',0,1.79875906622059488293e+09,1,NULL,'d8efb7290496');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',25,'answer','["draw"]',0,1.79875906632761073107e+09,0,NULL,'f6880c2e78d1');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',26,'answer','["draw"]',0,1.79875906643504261967e+09,0,NULL,'cfc1d8f58bd1');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',27,'answer','[{"card": "J\u2660", "copy": 1}]',0,1.79875906654328417775e+09,0,NULL,'71d5f84b678d');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',28,'answer','["draw"]',0,1.79875906665075898172e+09,1,NULL,'10d736f59160');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',29,'answer','[{"card": "6\u2660", "copy": 1}]',0,1.79875906675909757615e+09,1,NULL,'b626fb89ca27');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',30,'answer','["draw"]',0,1.79875906686681723591e+09,0,NULL,'4d3fa30ff890');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',31,'answer','["draw"]',0,1.79875906697398948671e+09,0,NULL,'c4cfba56f489');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',32,'answer','["draw"]',0,1.79875906708267235757e+09,0,NULL,'4e6800e165b7');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',33,'answer','[{"card": "6\u2665", "copy": 1}]',0,1.79875906719239354132e+09,0,NULL,'05a79402807b');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',34,'answer','["draw"]',0,1.79875906730259323119e+09,1,NULL,'9f537b91736e');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',35,'answer','[{"card": "10\u2665", "copy": 1}]',0,1.79875906741102480892e+09,1,NULL,'99882f122f14');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',36,'answer','[{"card": "10\u2666", "copy": 1}]',0,1.79875906751856040957e+09,0,NULL,'fbf257930af6');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',37,'answer','[{"card": "A\u2666", "copy": 1}]',0,1.79875906762789273263e+09,1,NULL,'2fdd7d1a2313');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',38,'answer','[{"card": "7\u2666", "copy": 1}]',0,1.79875906773805189133e+09,0,NULL,'e2108745b333');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',39,'answer','[{"card": "9\u2666", "copy": 1}]',0,1.79875906784652686122e+09,1,NULL,'417c6a8d64d4');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',40,'answer','["draw"]',0,1.79875906795406746859e+09,0,NULL,'92358235542e');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',41,'answer','[{"card": "4\u2666", "copy": 1}]',0,1.79875906806070280079e+09,0,NULL,'4bdde4ebbe64');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',42,'answer','[{"card": "4\u2660", "copy": 1}]',0,1.79875906816908383368e+09,1,NULL,'dc252af6a8c8');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',43,'answer','["draw"]',0,1.79875906827698469163e+09,0,NULL,'4a3c67f70d2a');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',44,'answer','["draw"]',0,1.79875906838440132147e+09,0,NULL,'4e81aeca9221');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',45,'answer','[{"card": "A\u2660", "copy": 1}]',0,1.79875906849150156972e+09,0,NULL,'050b3835f4bb');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',46,'answer','["draw"]',0,1.79875906860030174258e+09,1,NULL,'3a3250033feb');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',47,'answer','["draw"]',0,1.79875906870972228053e+09,1,NULL,'1dea0f7434a1');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',48,'answer','["draw"]',0,1798759068.81643,1,NULL,'3f7f8ca1e179');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',49,'answer','["draw"]',0,1.79875906892361593246e+09,1,NULL,'639cf2370a48');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',50,'answer','["draw"]',0,1.798759069030557394e+09,1,NULL,'a9d3cc411e93');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',51,'answer','["pass"]',0,1.79875906913818740849e+09,1,NULL,'d044e2ef3525');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',52,'answer','["draw"]',0,1.7987590692487158776e+09,0,NULL,'8868dd7cfcba');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',53,'answer','["draw"]',0,1.79875906935835170753e+09,0,NULL,'940e78add393');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',54,'answer','["draw"]',0,1.79875906946493315701e+09,0,NULL,'afe27dcecfdf');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',55,'answer','[{"card": "A\u2665", "copy": 1}]',0,1.79875906957248330115e+09,0,NULL,'881c9457d65d');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',56,'answer','["draw"]',0,1.7987590696834309101e+09,1,NULL,'f4590bdcd3e2');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',57,'answer','[{"card": "2\u2665", "copy": 1}]',0,1.79875906979177308084e+09,1,NULL,'058ef36b803b');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',58,'answer','[{"card": "5\u2665", "copy": 1}]',0,1.79875906989871835704e+09,0,NULL,'993c2a049028');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',59,'answer','[{"card": "4\u2665", "copy": 1}]',0,1.79875907000680518147e+09,1,NULL,'24b8943a830b');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',60,'answer','["draw"]',0,1.79875907011544632907e+09,0,NULL,'0d434e5d5b70');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',61,'answer','["draw"]',0,1.79875907022245907782e+09,0,NULL,'98c2be8dd33c');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',62,'answer','[{"card": "7\u2665", "copy": 1}]',0,1.79875907033406043054e+09,0,NULL,'ae066927e377');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',63,'answer','[{"card": "K\u2665", "copy": 1}]',0,1.79875907044605255129e+09,1,NULL,'e762257e1c10');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',64,'answer','["draw"]',0,1.79875907055276942252e+09,0,NULL,'36c3859e1672');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',65,'answer','[{"card": "8\u2663", "copy": 1}]',0,1.79875907066053104398e+09,0,NULL,'d15f4f3707d0');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',66,'answer','["clubs"]',0,1.79875907077016782757e+09,0,NULL,'c34c8be46101');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',67,'answer','["draw"]',0,1.79875907087978482244e+09,1,NULL,'6c29c75b24a8');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',68,'answer','["draw"]',0,1798759070.98888,1,NULL,'26988946c32a');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',69,'answer','["draw"]',0,1.79875907109778285022e+09,1,NULL,'180ffef629c4');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',70,'answer','["draw"]',0,1.79875907120772600173e+09,1,NULL,'3ef3a5eee363');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',71,'answer','["draw"]',0,1.79875907131729435915e+09,1,NULL,'9adeafc2ba6b');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',72,'answer','[{"card": "8\u2665", "copy": 1}]',0,1.79875907143194699289e+09,1,NULL,'881b184ea20b');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',73,'answer','["clubs"]',0,1.79875907154142832761e+09,1,NULL,'95aa3d91b818');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',74,'answer','[{"card": "10\u2663", "copy": 1}]',0,1.7987590716563358307e+09,0,NULL,'a59b53d4aea6');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',75,'answer','[{"card": "7\u2663", "copy": 1}]',0,1.79875907176383280751e+09,1,NULL,'b361b25402dc');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',76,'answer','[{"card": "7\u2660", "copy": 1}]',0,1.79875907187174606319e+09,0,NULL,'ab01afbcad1e');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',77,'answer','["draw"]',0,1.79875907198125028606e+09,1,NULL,'05745393c6d7');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',78,'answer','["draw"]',0,1.79875907208905935286e+09,1,NULL,'eb3d6c33088c');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',79,'answer','[{"card": "K\u2660", "copy": 1}]',0,1.79875907219730734828e+09,1,NULL,'62789129331b');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',80,'answer','[{"card": "K\u2663", "copy": 1}]',0,1.79875907230649566652e+09,0,NULL,'7de1afa12193');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',81,'answer','[{"card": "2\u2663", "copy": 1}]',0,1.79875907241527986527e+09,1,NULL,'885706bb6f04');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',82,'answer','[{"card": "6\u2663", "copy": 1}]',0,1.79875907252231216431e+09,0,NULL,'ba23eeb2aa52');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',83,'answer','["draw"]',0,1.79875907263171076777e+09,1,NULL,'837df891a763');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',84,'answer','[{"card": "6\u2666", "copy": 1}]',0,1.79875907274027633663e+09,1,NULL,'ea8cc2909f0a');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',85,'answer','["draw"]',0,1.79875907285097479818e+09,0,NULL,'2bda37c80e0f');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',86,'answer','["draw"]',0,1.79875907296054959299e+09,0,NULL,'bca5685d9f52');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',87,'answer','["draw"]',0,1.79875907307032442098e+09,0,NULL,'7ce39cb8ed85');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',88,'answer','[{"card": "5\u2666", "copy": 1}]',0,1.79875907317988348007e+09,0,NULL,'f989f4a28edf');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',89,'answer','["pass"]',0,1.79875907328985834123e+09,1,NULL,'14aeb22b9bdd');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',90,'answer','[{"card": "8\u2666", "copy": 1}]',0,1.79875907339916491509e+09,0,NULL,'cad16e6eb416');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',91,'answer','["clubs"]',0,1.79875907350769877429e+09,0,NULL,'2ba5536c7b9e');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',92,'answer','["pass"]',0,1.79875907361559271807e+09,1,NULL,'1d9fc9a84cff');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',93,'answer','["pass"]',0,1.79875907372474408149e+09,0,NULL,'e7af7b9cb7a9');
INSERT INTO "events" VALUES('140d9b98d73f9c9f',94,'answer','["pass"]',0,1.79875907383270978922e+09,1,NULL,'9738845e57d4');
INSERT INTO "events" VALUES('6d5d8d8431571ab9',0,'answer','["draw"]',0,1.79875907442213916779e+09,0,NULL,'4e2ec79ff3fb');
INSERT INTO "events" VALUES('6d5d8d8431571ab9',1,'answer','["draw"]',0,1.7987590745292606353e+09,0,NULL,'8a0bb97abea3');
INSERT INTO "events" VALUES('6d5d8d8431571ab9',2,'answer','[{"card": "A\u2660", "copy": 1}]',0,1.79875907463673806192e+09,0,NULL,'4e529adf4275');
CREATE TABLE "feedback" (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	answers JSON NOT NULL, 
	at FLOAT NOT NULL, 
	sitter INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_feedback PRIMARY KEY (table_id, seat, sitter), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "feedback" VALUES('140d9b98d73f9c9f',0,'Player 1','[["Did you enjoy it?", "Yes, a lot"], ["How did you and the other players affect each other?", "Yes, a lot"], ["How long before you knew how to play?", "Yes, a lot"], ["Which moment annoyed you most?", "Yes, a lot"], ["Which moment did you like best?", "Yes, a lot"], ["Did you want to do something that the rules would not allow?", "Yes, a lot"], ["You may change, add or remove one thing. What is it?", "Yes, a lot"], ["Would you play again? Say why, or why not.", "Yes, a lot"], ["How did the beginning, the middle and the end each feel?", "Yes, a lot"], ["Where did you work together, and where against each other?", "Yes, a lot"], ["What is the game about, and which of its rules stood out?", "Yes, a lot"], ["Sum it up for a friend, in three sentences or a haiku.", "Yes, a lot"]]',1.79875907427867722508e+09,0);
CREATE TABLE moments (
	table_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	turn INTEGER NOT NULL, 
	note TEXT NOT NULL, sitter INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "moments" VALUES('140d9b98d73f9c9f',1,'Player 1',0,0,1,'',0);
INSERT INTO "moments" VALUES('6d5d8d8431571ab9',2,'Player 1',0,0,1,'',0);
CREATE TABLE playtests (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	title TEXT NOT NULL, 
	reference TEXT NOT NULL, 
	copy TEXT NOT NULL, 
	edition TEXT NOT NULL, 
	options JSON NOT NULL, 
	bots JSON NOT NULL, 
	cap INTEGER NOT NULL, 
	opened_at FLOAT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	title TEXT NOT NULL, 
	reference TEXT NOT NULL, 
	copy TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	edition TEXT NOT NULL, 
	options JSON NOT NULL, 
	max_turns INTEGER NOT NULL, 
	seed BIGINT NOT NULL, 
	owner TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	status TEXT NOT NULL, 
	seats JSON NOT NULL, 
	opened_at FLOAT NOT NULL, 
	clock BIGINT NOT NULL, 
	rematch TEXT, 
	result JSON, 
	design JSON, 
	story JSON, 
	record TEXT, 
	time_given_to FLOAT, halt JSON, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('140d9b98d73f9c9f','crazy-eights','Crazy Eights','crazy-eights','a1a879ab52f9b9d8af34','0a4fc570241fcfca','default','{"hand_size": 2, "most_draws": 5}',1000,1,'55820aafec9bc05a0ea0f45a960518198e096ba1b47a62b227c98290c6fdb900','game','finished','[{"name": "Player 1", "holder": "55820aafec9bc05a0ea0f45a960518198e096ba1b47a62b227c98290c6fdb900", "bot": null, "former": [], "last_bot": null}, {"name": "Ben", "holder": "4a34d24e70ff676d0fc0cde72bb6cab3a39853663763f974c038140ccc4e9b57", "bot": null, "former": [], "last_bot": null}]',1.79875906345673704147e+09,0,NULL,'{"ending": "passes", "winners": [0], "sides": 1, "scores": [-54, -61], "turns": 44, "cooperative": false, "fault": null, "scoring": [[{"turn": 44, "points": -54, "lines": ["Player 1 is left with Q\u2665, K\u2666, 5\u2660, 9\u2660, Q\u2663 and A\u2663"]}], [{"turn": 44, "points": -61, "lines": ["Player 2 passes", "Player 2 is left with J\u2665, 2\u2666, Q\u2660, J\u2666, Q\u2666, 9\u2665 and 10\u2660"]}]], "steps": 95, "people": [0, 1], "helped": [], "seconds": 10}',NULL,'[[0, "The starter is 2\u2660"], [1, "Player 1 draws 6\u2665"], [1, "Player 1 draws Q\u2665"], [1, "Player 1 draws J\u2663"], [1, "Player 1 draws 10\u2666"], [1, "Player 1 draws 4\u2666"], [1, "Player 1 passes"], [2, "Player 2 plays 3\u2660"], [3, "Player 1 draws 7\u2665"], [3, "Player 1 plays 3\u2666"], [4, "Player 2 draws 4\u2660"], [4, "Player 2 draws 3\u2665"], [4, "Player 2 plays 3\u2665"], [5, "Player 1 draws 3\u2663"], [5, "Player 1 plays 3\u2663"], [6, "Player 2 draws 4\u2663"], [6, "Player 2 draws 10\u2665"], [6, "Player 2 draws 9\u2666"], [6, "Player 2 plays 4\u2663"], [7, "Player 1 plays 5\u2663"], [8, "Player 2 draws 9\u2663"], [8, "Player 2 plays 9\u2663"], [9, "Player 1 plays J\u2663"], [10, "Player 2 draws 8\u2660"], [10, "Player 2 plays 8\u2660"], [10, "Player 2 names spades"], [11, "Player 1 draws J\u2660"], [11, "Player 1 draws K\u2666"], [11, "Player 1 plays J\u2660"], [12, "Player 2 draws A\u2666"], [12, "Player 2 plays 6\u2660"], [13, "Player 1 draws 7\u2666"], [13, "Player 1 draws 8\u2663"], [13, "Player 1 draws K\u2663"], [13, "Player 1 plays 6\u2665"], [14, "Player 2 draws 2\u2665"], [14, "Player 2 plays 10\u2665"], [15, "Player 1 plays 10\u2666"], [16, "Player 2 plays A\u2666"], [17, "Player 1 plays 7\u2666"], [18, "Player 2 plays 9\u2666"], [19, "Player 1 draws 5\u2660"], [19, "Player 1 plays 4\u2666"], [20, "Player 2 plays 4\u2660"], [21, "Player 1 draws 6\u2663"], [21, "Player 1 draws A\u2660"], [21, "Player 1 plays A\u2660"], [22, "Player 2 draws J\u2665"], [22, "Player 2 draws 4\u2665"], [22, "Player 2 draws 2\u2666"], [22, "Player 2 draws K\u2665"], [22, "Player 2 draws Q\u2660"], [22, "Player 2 passes"], [23, "Player 1 draws 9\u2660"], [23, "Player 1 draws A\u2665"], [23, "Player 1 draws 5\u2665"], [23, "Player 1 plays A\u2665"], [24, "Player 2 draws J\u2666"], [24, "Player 2 plays 2\u2665"], [25, "Player 1 plays 5\u2665"], [26, "Player 2 plays 4\u2665"], [27, "Player 1 draws 7\u2660"], [27, "Player 1 draws Q\u2663"], [27, "Player 1 plays 7\u2665"], [28, "Player 2 plays K\u2665"], [29, "Player 1 draws 10\u2663"], [29, "Player 1 plays 8\u2663"], [29, "Player 1 names clubs"], [30, "Player 2 draws Q\u2666"], [30, "Player 2 draws 9\u2665"], [30, "Player 2 draws K\u2660"], [30, "Player 2 draws 7\u2663"], [30, "Player 2 draws 8\u2665"], [30, "Player 2 plays 8\u2665"], [30, "Player 2 names clubs"], [31, "Player 1 plays 10\u2663"], [32, "Player 2 plays 7\u2663"], [33, "Player 1 plays 7\u2660"], [34, "Player 2 draws 10\u2660"], [34, "Player 2 draws 2\u2663"], [34, "Player 2 plays K\u2660"], [35, "Player 1 plays K\u2663"], [36, "Player 2 plays 2\u2663"], [37, "Player 1 plays 6\u2663"], [38, "Player 2 draws 6\u2666"], [38, "Player 2 plays 6\u2666"], [39, "Player 1 draws A\u2663"], [39, "Player 1 draws 8\u2666"], [39, "Player 1 draws 5\u2666"], [39, "Player 1 plays 5\u2666"], [40, "Player 2 passes"], [41, "Player 1 plays 8\u2666"], [41, "Player 1 names clubs"], [42, "Player 2 passes"], [43, "Player 1 passes"], [44, "Player 2 passes"], [44, "Player 1 is left with Q\u2665, K\u2666, 5\u2660, 9\u2660, Q\u2663 and A\u2663"], [44, "Player 2 is left with J\u2665, 2\u2666, Q\u2660, J\u2666, Q\u2666, 9\u2665 and 10\u2660"]]','{
 "format": "kibitz-record",
 "version": 1,
 "python": "3.11",
 "kibitz": "0.2.0",
 "game": "crazy-eights",
 "fingerprint": "0a4fc570241fcfca",
 "players": 2,
 "edition": "default",
 "options": {"hand_size": 2, "most_draws": 5},
 "max_turns": 1044,
 "seed": 1,
 "bots": ["person", "person"],
 "ending": "passes",
 "digest": "40e32ef2d06987e9",
 "answers": [
  [0, ["draw"]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, ["pass"]],
  [1, [{"card": "3\u2660", "copy": 1}]],
  [0, ["draw"]],
  [0, [{"card": "3\u2666", "copy": 1}]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, [{"card": "3\u2665", "copy": 1}]],
  [0, ["draw"]],
  [0, [{"card": "3\u2663", "copy": 1}]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, [{"card": "4\u2663", "copy": 1}]],
  [0, [{"card": "5\u2663", "copy": 1}]],
  [1, ["draw"]],
  [1, [{"card": "9\u2663", "copy": 1}]],
  [0, [{"card": "J\u2663", "copy": 1}]],
  [1, ["draw"]],
  [1, [{"card": "8\u2660", "copy": 1}]],
  [1, ["spades"]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, [{"card": "J\u2660", "copy": 1}]],
  [1, ["draw"]],
  [1, [{"card": "6\u2660", "copy": 1}]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, [{"card": "6\u2665", "copy": 1}]],
  [1, ["draw"]],
  [1, [{"card": "10\u2665", "copy": 1}]],
  [0, [{"card": "10\u2666", "copy": 1}]],
  [1, [{"card": "A\u2666", "copy": 1}]],
  [0, [{"card": "7\u2666", "copy": 1}]],
  [1, [{"card": "9\u2666", "copy": 1}]],
  [0, ["draw"]],
  [0, [{"card": "4\u2666", "copy": 1}]],
  [1, [{"card": "4\u2660", "copy": 1}]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, [{"card": "A\u2660", "copy": 1}]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, ["pass"]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, [{"card": "A\u2665", "copy": 1}]],
  [1, ["draw"]],
  [1, [{"card": "2\u2665", "copy": 1}]],
  [0, [{"card": "5\u2665", "copy": 1}]],
  [1, [{"card": "4\u2665", "copy": 1}]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, [{"card": "7\u2665", "copy": 1}]],
  [1, [{"card": "K\u2665", "copy": 1}]],
  [0, ["draw"]],
  [0, [{"card": "8\u2663", "copy": 1}]],
  [0, ["clubs"]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, [{"card": "8\u2665", "copy": 1}]],
  [1, ["clubs"]],
  [0, [{"card": "10\u2663", "copy": 1}]],
  [1, [{"card": "7\u2663", "copy": 1}]],
  [0, [{"card": "7\u2660", "copy": 1}]],
  [1, ["draw"]],
  [1, ["draw"]],
  [1, [{"card": "K\u2660", "copy": 1}]],
  [0, [{"card": "K\u2663", "copy": 1}]],
  [1, [{"card": "2\u2663", "copy": 1}]],
  [0, [{"card": "6\u2663", "copy": 1}]],
  [1, ["draw"]],
  [1, [{"card": "6\u2666", "copy": 1}]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, ["draw"]],
  [0, [{"card": "5\u2666", "copy": 1}]],
  [1, ["pass"]],
  [0, [{"card": "8\u2666", "copy": 1}]],
  [0, ["clubs"]],
  [1, ["pass"]],
  [0, ["pass"]],
  [1, ["pass"]]
 ]
}
',1.79875906349251103396e+09,NULL);
INSERT INTO "tables" VALUES('6d5d8d8431571ab9','crazy-eights','Crazy Eights','crazy-eights','a1a879ab52f9b9d8af34','0a4fc570241fcfca','default','{"hand_size": 7, "most_draws": 5}',1000,2,'f5f5951c6b528c85e361cb119385f20fbdab5013f0285dfa965707b567b6fac7','game','playing','[{"name": "Player 1", "holder": "f5f5951c6b528c85e361cb119385f20fbdab5013f0285dfa965707b567b6fac7", "bot": null, "former": [], "last_bot": null}, {"name": "Ben", "holder": "1c15635fd60e45fb50bb1850e3a97485c325a132a099344f784260c0fa1973b0", "bot": null, "former": [], "last_bot": null}]',1.79875907429260134691e+09,0,NULL,NULL,NULL,NULL,NULL,1.79875907431229472158e+09,NULL);
CREATE TABLE visits (
	playtest_id TEXT NOT NULL, 
	holder TEXT NOT NULL, 
	table_id TEXT NOT NULL, 
	PRIMARY KEY (playtest_id, holder), 
	FOREIGN KEY(playtest_id) REFERENCES playtests (id) ON DELETE CASCADE
);
CREATE INDEX ix_tables_game ON tables (game);
CREATE INDEX ix_tables_status ON tables (status);
CREATE INDEX ix_chat_table_id ON chat (table_id);
CREATE INDEX ix_moments_table_id ON moments (table_id);
COMMIT;
