% order(Order, Service)
order(o1, standard).
order(o2, standard).
order(o3, standard).
order(o4, standard).
order(o5, standard).
order(o6, express).
order(o7, standard).
order(o8, express).
order(o9, express).
order(o10, express).
order(o11, standard).
order(o12, express).
order(o13, standard).
order(o14, standard).
order(o15, standard).
order(o16, express).
order(o17, standard).
order(o18, express).
order(o19, express).
order(o20, standard).
order(o21, express).
order(o22, standard).
order(o23, standard).
order(o24, express).
order(o25, express).
order(o26, express).
order(o27, express).
order(o28, express).
order(o29, express).
order(o30, express).
order(o31, standard).
order(o32, standard).
order(o33, standard).
order(o34, standard).
order(o35, express).
order(o36, standard).
order(o37, express).
order(o38, standard).
order(o39, standard).
order(o40, express).
order(o41, standard).
order(o42, express).
order(o43, express).
order(o44, express).
order(o45, standard).
order(o46, express).
order(o47, standard).
order(o48, standard).
order(o49, express).
order(o50, standard).
order(o51, standard).
order(o52, standard).
order(o53, standard).
order(o54, express).
order(o55, standard).
order(o56, standard).
order(o57, standard).
order(o58, express).
order(o59, standard).
order(o60, express).
order(o61, express).
order(o62, standard).
order(o63, express).
order(o64, express).
order(o65, express).
order(o66, standard).
order(o67, express).
order(o68, express).
order(o69, express).
order(o70, express).
order(o71, express).
order(o72, express).
order(o73, standard).
order(o74, standard).
order(o75, standard).
order(o76, standard).
order(o77, express).
order(o78, express).
order(o79, express).
order(o80, express).

% parcel(Parcel, Order, Weight, Seal, Packaging)
parcel(p1, o1, heavy, unsealed, tube).
parcel(p2, o1, heavy, sealed, tube).
parcel(p3, o1, heavy, sealed, bag).
parcel(p4, o2, heavy, unsealed, bag).
parcel(p5, o2, heavy, unsealed, bag).
parcel(p6, o3, heavy, unsealed, box).
parcel(p7, o3, heavy, sealed, bag).
parcel(p8, o4, heavy, unsealed, tube).
parcel(p9, o4, heavy, unsealed, box).
parcel(p10, o4, light, unsealed, bag).
parcel(p11, o5, medium, sealed, bag).
parcel(p12, o5, medium, sealed, tube).
parcel(p13, o5, heavy, unsealed, box).
parcel(p14, o5, medium, sealed, box).
parcel(p15, o6, heavy, sealed, box).
parcel(p16, o6, light, sealed, tube).
parcel(p17, o6, heavy, unsealed, bag).
parcel(p18, o7, medium, unsealed, bag).
parcel(p19, o7, heavy, sealed, tube).
parcel(p20, o7, heavy, sealed, box).
parcel(p21, o7, light, sealed, box).
parcel(p22, o8, light, unsealed, tube).
parcel(p23, o8, heavy, sealed, box).
parcel(p24, o9, light, unsealed, tube).
parcel(p25, o9, heavy, unsealed, tube).
parcel(p26, o9, heavy, unsealed, bag).
parcel(p27, o9, light, unsealed, bag).
parcel(p28, o10, light, sealed, tube).
parcel(p29, o10, light, sealed, box).
parcel(p30, o10, light, unsealed, box).
parcel(p31, o10, heavy, sealed, bag).
parcel(p32, o11, heavy, sealed, tube).
parcel(p33, o11, light, unsealed, bag).
parcel(p34, o11, heavy, sealed, bag).
parcel(p35, o11, light, unsealed, bag).
parcel(p36, o12, medium, unsealed, tube).
parcel(p37, o12, heavy, sealed, box).
parcel(p38, o12, medium, unsealed, box).
parcel(p39, o12, light, unsealed, tube).
parcel(p40, o13, light, sealed, box).
parcel(p41, o13, medium, sealed, tube).
parcel(p42, o13, medium, sealed, bag).
parcel(p43, o14, medium, sealed, bag).
parcel(p44, o14, medium, unsealed, tube).
parcel(p45, o15, heavy, unsealed, tube).
parcel(p46, o15, medium, sealed, box).
parcel(p47, o15, medium, unsealed, box).
parcel(p48, o15, heavy, unsealed, box).
parcel(p49, o16, medium, unsealed, box).
parcel(p50, o16, light, sealed, bag).
parcel(p51, o17, heavy, unsealed, box).
parcel(p52, o17, light, sealed, box).
parcel(p53, o18, heavy, unsealed, bag).
parcel(p54, o18, light, sealed, box).
parcel(p55, o18, light, sealed, bag).
parcel(p56, o18, heavy, sealed, box).
parcel(p57, o19, light, unsealed, box).
parcel(p58, o19, medium, unsealed, bag).
parcel(p59, o19, heavy, sealed, bag).
parcel(p60, o19, medium, sealed, bag).
parcel(p61, o20, heavy, sealed, tube).
parcel(p62, o20, heavy, unsealed, box).
parcel(p63, o20, light, unsealed, tube).
parcel(p64, o20, heavy, unsealed, box).
parcel(p65, o21, light, sealed, tube).
parcel(p66, o21, light, sealed, box).
parcel(p67, o21, light, unsealed, bag).
parcel(p68, o21, light, unsealed, tube).
parcel(p69, o22, heavy, sealed, bag).
parcel(p70, o22, heavy, sealed, box).
parcel(p71, o22, heavy, sealed, tube).
parcel(p72, o23, light, sealed, tube).
parcel(p73, o23, heavy, sealed, tube).
parcel(p74, o24, heavy, sealed, bag).
parcel(p75, o24, medium, unsealed, bag).
parcel(p76, o24, light, sealed, bag).
parcel(p77, o25, heavy, unsealed, bag).
parcel(p78, o25, heavy, sealed, bag).
parcel(p79, o25, heavy, unsealed, bag).
parcel(p80, o26, light, unsealed, tube).
parcel(p81, o26, light, sealed, bag).
parcel(p82, o26, heavy, sealed, tube).
parcel(p83, o26, medium, sealed, tube).
parcel(p84, o27, heavy, sealed, tube).
parcel(p85, o27, heavy, sealed, tube).
parcel(p86, o28, light, unsealed, tube).
parcel(p87, o28, medium, unsealed, bag).
parcel(p88, o28, heavy, unsealed, box).
parcel(p89, o29, light, sealed, box).
parcel(p90, o29, heavy, unsealed, box).
parcel(p91, o29, heavy, sealed, tube).
parcel(p92, o29, light, unsealed, bag).
parcel(p93, o30, heavy, sealed, box).
parcel(p94, o30, heavy, sealed, box).
parcel(p95, o31, heavy, unsealed, box).
parcel(p96, o31, heavy, sealed, box).
parcel(p97, o31, medium, unsealed, box).
parcel(p98, o31, medium, unsealed, bag).
parcel(p99, o32, medium, unsealed, box).
parcel(p100, o32, heavy, unsealed, bag).
parcel(p101, o32, heavy, sealed, tube).
parcel(p102, o32, light, sealed, box).
parcel(p103, o33, light, unsealed, tube).
parcel(p104, o33, heavy, sealed, bag).
parcel(p105, o33, heavy, unsealed, tube).
parcel(p106, o33, heavy, sealed, bag).
parcel(p107, o34, light, sealed, bag).
parcel(p108, o34, light, sealed, tube).
parcel(p109, o34, heavy, sealed, bag).
parcel(p110, o34, medium, unsealed, tube).
parcel(p111, o35, heavy, sealed, box).
parcel(p112, o35, medium, sealed, box).
parcel(p113, o35, light, unsealed, box).
parcel(p114, o35, heavy, sealed, box).
parcel(p115, o36, light, unsealed, bag).
parcel(p116, o36, light, unsealed, bag).
parcel(p117, o36, medium, unsealed, bag).
parcel(p118, o37, light, unsealed, tube).
parcel(p119, o37, heavy, unsealed, box).
parcel(p120, o37, heavy, unsealed, tube).
parcel(p121, o38, medium, sealed, bag).
parcel(p122, o38, medium, unsealed, bag).
parcel(p123, o39, medium, sealed, bag).
parcel(p124, o39, heavy, unsealed, bag).
parcel(p125, o40, heavy, unsealed, box).
parcel(p126, o40, light, sealed, box).
parcel(p127, o40, light, sealed, box).
parcel(p128, o41, medium, sealed, bag).
parcel(p129, o41, medium, unsealed, box).
parcel(p130, o41, medium, unsealed, bag).
parcel(p131, o41, heavy, sealed, tube).
parcel(p132, o42, medium, unsealed, bag).
parcel(p133, o42, heavy, sealed, bag).
parcel(p134, o42, medium, sealed, tube).
parcel(p135, o43, light, sealed, tube).
parcel(p136, o43, heavy, sealed, box).
parcel(p137, o43, light, unsealed, bag).
parcel(p138, o43, heavy, sealed, tube).
parcel(p139, o44, heavy, sealed, bag).
parcel(p140, o44, light, unsealed, tube).
parcel(p141, o44, medium, sealed, bag).
parcel(p142, o45, light, unsealed, box).
parcel(p143, o45, heavy, sealed, box).
parcel(p144, o45, light, sealed, tube).
parcel(p145, o46, heavy, unsealed, tube).
parcel(p146, o46, heavy, unsealed, bag).
parcel(p147, o47, medium, sealed, bag).
parcel(p148, o47, heavy, sealed, box).
parcel(p149, o47, medium, sealed, tube).
parcel(p150, o48, heavy, sealed, bag).
parcel(p151, o48, medium, sealed, bag).
parcel(p152, o49, medium, unsealed, bag).
parcel(p153, o49, light, unsealed, tube).
parcel(p154, o50, medium, unsealed, bag).
parcel(p155, o50, heavy, unsealed, box).
parcel(p156, o51, heavy, sealed, box).
parcel(p157, o51, heavy, unsealed, box).
parcel(p158, o51, light, sealed, bag).
parcel(p159, o51, medium, unsealed, bag).
parcel(p160, o52, light, unsealed, bag).
parcel(p161, o52, heavy, sealed, tube).
parcel(p162, o52, medium, unsealed, box).
parcel(p163, o52, medium, unsealed, bag).
parcel(p164, o53, light, sealed, box).
parcel(p165, o53, medium, unsealed, box).
parcel(p166, o54, heavy, unsealed, box).
parcel(p167, o54, light, unsealed, box).
parcel(p168, o54, medium, unsealed, tube).
parcel(p169, o55, medium, unsealed, tube).
parcel(p170, o55, medium, sealed, bag).
parcel(p171, o56, heavy, sealed, bag).
parcel(p172, o56, heavy, sealed, box).
parcel(p173, o56, medium, unsealed, bag).
parcel(p174, o56, heavy, sealed, bag).
parcel(p175, o57, light, unsealed, tube).
parcel(p176, o57, light, sealed, box).
parcel(p177, o57, light, sealed, bag).
parcel(p178, o58, heavy, unsealed, bag).
parcel(p179, o58, heavy, sealed, bag).
parcel(p180, o59, heavy, sealed, box).
parcel(p181, o59, heavy, sealed, tube).
parcel(p182, o59, medium, unsealed, box).
parcel(p183, o60, medium, sealed, box).
parcel(p184, o60, medium, unsealed, box).
parcel(p185, o61, heavy, unsealed, box).
parcel(p186, o61, light, unsealed, bag).
parcel(p187, o61, light, sealed, tube).
parcel(p188, o61, light, sealed, tube).
parcel(p189, o62, medium, unsealed, bag).
parcel(p190, o62, heavy, sealed, tube).
parcel(p191, o62, medium, sealed, box).
parcel(p192, o63, light, sealed, bag).
parcel(p193, o63, light, unsealed, bag).
parcel(p194, o64, light, unsealed, box).
parcel(p195, o64, light, sealed, bag).
parcel(p196, o64, medium, unsealed, box).
parcel(p197, o64, heavy, sealed, tube).
parcel(p198, o65, heavy, unsealed, box).
parcel(p199, o65, medium, unsealed, box).
parcel(p200, o65, medium, unsealed, bag).
parcel(p201, o66, medium, sealed, box).
parcel(p202, o66, light, unsealed, box).
parcel(p203, o66, medium, sealed, box).
parcel(p204, o66, heavy, sealed, tube).
parcel(p205, o67, light, sealed, bag).
parcel(p206, o67, medium, unsealed, bag).
parcel(p207, o67, light, sealed, bag).
parcel(p208, o67, medium, sealed, box).
parcel(p209, o68, light, unsealed, box).
parcel(p210, o68, light, unsealed, box).
parcel(p211, o68, light, unsealed, box).
parcel(p212, o68, medium, unsealed, box).
parcel(p213, o69, heavy, unsealed, tube).
parcel(p214, o69, light, unsealed, tube).
parcel(p215, o70, light, unsealed, bag).
parcel(p216, o70, light, sealed, tube).
parcel(p217, o70, heavy, unsealed, box).
parcel(p218, o70, medium, sealed, bag).
parcel(p219, o71, heavy, sealed, bag).
parcel(p220, o71, heavy, sealed, tube).
parcel(p221, o71, light, sealed, box).
parcel(p222, o72, heavy, sealed, tube).
parcel(p223, o72, light, unsealed, tube).
parcel(p224, o72, light, unsealed, box).
parcel(p225, o72, medium, sealed, tube).
parcel(p226, o73, heavy, sealed, box).
parcel(p227, o73, light, sealed, box).
parcel(p228, o73, light, unsealed, bag).
parcel(p229, o74, heavy, unsealed, bag).
parcel(p230, o74, heavy, sealed, box).
parcel(p231, o74, medium, unsealed, box).
parcel(p232, o74, light, sealed, box).
parcel(p233, o75, light, sealed, bag).
parcel(p234, o75, medium, sealed, box).
parcel(p235, o75, light, unsealed, box).
parcel(p236, o76, heavy, sealed, tube).
parcel(p237, o76, heavy, unsealed, bag).
parcel(p238, o77, medium, sealed, box).
parcel(p239, o77, light, unsealed, tube).
parcel(p240, o78, light, sealed, tube).
parcel(p241, o78, light, sealed, bag).
parcel(p242, o79, medium, sealed, bag).
parcel(p243, o79, heavy, sealed, bag).
parcel(p244, o79, light, sealed, bag).
parcel(p245, o79, light, unsealed, bag).
parcel(p246, o80, light, unsealed, tube).
parcel(p247, o80, light, unsealed, bag).
parcel(p248, o80, heavy, unsealed, bag).
parcel(p249, o80, medium, sealed, box).

% Any other order needs no inspection.
inspect(o1).
inspect(o2).
inspect(o3).
inspect(o4).
inspect(o5).
inspect(o6).
inspect(o9).
inspect(o15).
inspect(o17).
inspect(o18).
inspect(o20).
inspect(o25).
inspect(o28).
inspect(o29).
inspect(o31).
inspect(o32).
inspect(o33).
inspect(o37).
inspect(o39).
inspect(o40).
inspect(o46).
inspect(o50).
inspect(o51).
inspect(o54).
inspect(o58).
inspect(o61).
inspect(o65).
inspect(o69).
inspect(o70).
inspect(o74).
inspect(o76).
inspect(o80).
