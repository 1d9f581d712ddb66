; Objects that wait for their constructor in locals, in several copies, out of order, or for ever.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    invokestatic UninitialisedObjects/inLocals()V
    invokestatic UninitialisedObjects/shuffled()V
    invokestatic UninitialisedObjects/outOfOrder()V
    invokestatic UninitialisedObjects/dropped()V
    iconst_0
    invokestatic UninitialisedObjects/twoConstructors(I)V
    iconst_1
    invokestatic UninitialisedObjects/twoConstructors(I)V
    return
.end method

.method static inLocals()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 3
    new probe/Box
    astore_0
    aload_0
    astore_2
    invokestatic probe/Program/p()V
    aload_0
    aload_2
    iconst_1
    invokestatic probe/Program/p(I)I
    lconst_1
    invokespecial probe/Box/<init>(IJ)V
    invokestatic probe/Program/p()V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    aload_0
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    aload_2
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
.end method

; The object is allocated after an argument, and ends up under other values. The second one is never duplicated.
.method static shuffled()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 0
    iconst_2
    new probe/Box
    dup_x1
    dup_x1
    swap
    ldc2_w 3
    invokestatic probe/Program/p(J)J
    invokespecial probe/Box/<init>(IJ)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    new probe/Box
    iconst_4
    invokestatic probe/Program/p(I)I
    lconst_0
    invokespecial probe/Box/<init>(IJ)V
    new probe/Box
    dup
    ldc "between"
    swap
    iconst_5
    invokestatic probe/Program/p(I)I
    lconst_0
    invokespecial probe/Box/<init>(IJ)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
.end method

.method static outOfOrder()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    new probe/Box
    astore_0
    new probe/Box
    astore_1
    invokestatic probe/Program/p()V
    aload_0
    iconst_1
    lconst_0
    invokespecial probe/Box/<init>(IJ)V
    invokestatic probe/Program/p()V
    aload_1
    iconst_2
    lconst_0
    invokespecial probe/Box/<init>(IJ)V
    aload_0
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    aload_1
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
.end method

.method static dropped()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    new probe/Box
    dup
    astore_0
    invokestatic probe/Program/p()V
    pop
    iconst_3
    istore_0
    invokestatic probe/Program/p()V
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    return
.end method

.method static twoConstructors(I)V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    new probe/Box
    dup
    iload_0
    invokestatic probe/Program/p(I)I
    ifeq Other
    iconst_1
    lconst_1
    invokestatic probe/Program/p(J)J
    invokespecial probe/Box/<init>(IJ)V
    goto Done
Other:
    ldc "label"
    dconst_1
    invokespecial probe/Box/<init>(Ljava/lang/Object;D)V
Done:
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
.end method
